// What would change the story for everyone is done only when all who are connected agree.
import type { PlayerKey, Step } from "../../game/game.ts";
import { followedBy, type Play, refusing, replying } from "./play.ts";
import { listed, namesOf } from "./sight.ts";

export interface Proposal {
  /** What it would do, as in `undo Ann's "open door"`. Asking for the same is agreeing. */
  readonly aim: string;
  /** It is dropped as soon as the story moves on. */
  readonly lapses: boolean;
  /** A player who need not agree, provided that two others do. */
  readonly excused?: PlayerKey;
  /** Does it. Everyone is told by notices, and the step has no reply. */
  carryOut(): Step;
}

export interface Vote extends Proposal {
  readonly agreed: ReadonlySet<PlayerKey>;
}

export function propose(play: Play, player: PlayerKey, proposal: Proposal): Step {
  if (play.vote?.aim === proposal.aim) return agree(play, player);
  play.vote = { ...proposal, agreed: new Set([player]) };
  const asking = `[${play.nameOf(player)} wants to ${proposal.aim}. Type: agree, or: disagree]`;
  return decide(play, player) ?? { ...awaiting(play), notices: play.toAll(player, asking) };
}

export function agree(play: Play, player: PlayerKey): Step {
  const { vote } = play;
  if (!vote) return refusing("[There is nothing to vote on.]");
  if (vote.agreed.has(player)) return awaiting(play);
  play.vote = { ...vote, agreed: new Set(vote.agreed).add(player) };
  const text = `[${play.nameOf(player)} agrees.]`;
  return decide(play, player) ?? { ...awaiting(play), notices: play.toAll(player, text) };
}

export function disagree(play: Play, player: PlayerKey): Step {
  const { vote } = play;
  if (!vote) return refusing("[There is nothing to vote on.]");
  if (vote.excused === player && play.presence.everyone.size > 2) {
    return refusing("[That is for the others to decide.]");
  }
  play.vote = undefined;
  const text = `[${play.nameOf(player)} does not want to ${vote.aim}, so nothing changes.]`;
  return { ...replying(text), notices: play.toAll(player, text) };
}

/** Carries out the open vote if nobody is left to agree. `player` reads the result as a reply. */
export function decide(play: Play, player: PlayerKey): Step | undefined {
  const { vote } = play;
  if (!vote) return undefined;
  if (![...vote.agreed].some((key) => play.presence.has(key))) play.vote = undefined;
  if (!play.vote || undecided(play, vote).length > 0) return undefined;
  play.vote = undefined;
  const step = vote.carryOut();
  const reply = step.notices.filter(({ to }) => to.includes(player)).map(({ text }) => text);
  const notices = step.notices.map(({ to, text }) => ({
    to: to.filter((key) => key !== player),
    text,
  }));
  return followedBy(replying(...reply), { ...step, notices });
}

function undecided({ presence: { everyone } }: Play, { agreed, excused }: Vote): PlayerKey[] {
  return [...everyone].filter((key) => !agreed.has(key) && (key !== excused || everyone.size < 3));
}

function awaiting(play: Play): Step {
  const { vote } = play;
  const names = listed(namesOf(play, vote ? undecided(play, vote) : []));
  return replying(`[Waiting for ${names} to agree to ${vote?.aim}.]`);
}
