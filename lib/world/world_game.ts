import { concatenated } from "../base/concatenated.ts";
import { InputError } from "../base/errors.ts";
import { counted } from "../base/words.ts";
import type { Area, AreaReport } from "../game/areas.ts";
import {
  BUILDER,
  type Game,
  type Outcome,
  type PlayerKey,
  QUIET,
  type Rewind,
  type RewindRequest,
  type Step,
} from "../game/game.ts";
import { fold } from "../game/names.ts";
import type { BegunRun } from "../game/progress.ts";
import type { Upgrader } from "../game/upgrading.ts";
import type { VerbGuide } from "../game/verb.ts";
import type { About, Atlas, Status, View } from "../game/view.ts";
import type { Workshop } from "../game/workshop.ts";
import { begunRuns, reportsOn } from "./areas/report.ts";
import { MECHANICS } from "./built_in_mechanics.ts";
import { play } from "./core/acting.ts";
import { areasBuiltBy, areasOf, identityOf } from "./core/areas.ts";
import { computerPlayers } from "./core/computer.ts";
import { compare } from "./core/difference.ts";
import { GameWorld } from "./core/game_world.ts";
import { FILE_DEPTH, histories, historyOf } from "./core/history.ts";
import { selectingLines } from "./core/last_made.ts";
import type { Mechanic } from "./core/mechanic.ts";
import { heard, joined, joinRefusal, left, reviewing, settling, started } from "./core/moments.ts";
import { createPlayer } from "./core/moves.ts";
import {
  budgeted,
  forgetCrowding,
  mustSucceed,
  withinBudget,
  withRulesOff,
} from "./core/overruns.ts";
import { progressOf } from "./core/progress.ts";
import { questions } from "./core/questions.ts";
import { recordOf } from "./core/recording.ts";
import { carryOver, rewindTo } from "./core/rewinding.ts";
import { Rulebook } from "./core/rulebook.ts";
import { fileActor } from "./core/server_lines.ts";
import { forgetPlayer } from "./core/state.ts";
import { BRIEF } from "./core/style.ts";
import { Turn } from "./core/turn.ts";
import { type Deed, Excess, Question, Refusal, type Result } from "./core/verb.ts";
import { CORE } from "./core/verbs/core.ts";
import { atlasOf, budgetedStatus, budgetedView, viewerOf } from "./core/views.ts";
import { hasMeaning, isLeftToGame, lineMeant, resolve } from "./dispatch.ts";
import { aboutGame } from "./mechanics/about.ts";
import { GOAL } from "./mechanics/quests.ts";
import { solveFor } from "./solver/for_builder.ts";
import { ANY_PLAY } from "./tables/attributes.ts";
import { ALLOWANCE } from "./tables/budget.ts";
import { type Change, type Entry, heldBy, type Player, START_ROOM } from "./tables/records.ts";
import { CLEAR_LINE, SAVE_HEADER, snapshotLines, transactionLines } from "./tables/save_lines.ts";
import { WORLD_UPGRADER } from "./upgrade/mod.ts";
import { workshopOf } from "./workshop/world_workshop.ts";

/** To change one record takes about as long as to save so many lines that are at hand. */
const LINES_PER_CHANGE = 15;
/** So many records are changed in a few milliseconds. */
const FEW = 1000;

/** How a built world is set up. */
export interface WorldOptions {
  /** Fixes every random choice. */
  readonly seed?: number;
  /** Added after the usual ones, in order. */
  readonly mechanics?: readonly Mechanic[];
}

/** A world made of Builder's commands, as a {@link Game}. Each command is all or nothing. */
export class WorldGame implements Game {
  /** The tables. */
  readonly world: GameWorld;
  /** The first line of its saves. */
  readonly saveHeader: string = SAVE_HEADER;
  /**
   * How it reads the files of earlier versions.
   * @internal
   */
  readonly upgrader: Upgrader = WORLD_UPGRADER;
  /** For help and completion. */
  readonly verbs: readonly VerbGuide[];
  /** What help says of lines that start with no verb. */
  readonly otherLines: string = "Type an exit's name to walk.";
  /** The rooms, for maps. */
  readonly atlas: Atlas;
  readonly #options: WorldOptions;
  #hasStarted = false;
  /** For each rewind under way, the records that may differ from its goal. */
  readonly #suspects = new Set<Entry[]>();

  /** Makes a world of one room, to be loaded line by line. */
  constructor(options: WorldOptions = {}) {
    const { seed = 0, mechanics = [] } = this.#options = options;
    const rulebook = new Rulebook([CORE, ...MECHANICS, ...mechanics]);
    this.world = new GameWorld(rulebook, resolve, seed);
    // A program's mechanic may count rounds in a world that has no values at all.
    if (mechanics.length > 0) this.world.attributes.noteUse(ANY_PLAY.name);
    this.verbs = rulebook.dispatcher.verbs;
    this.atlas = atlasOf(this.world);
  }

  /** What the game says of itself. */
  get about(): About {
    return aboutGame(this.world);
  }

  /** All the work that it has counted, if anyone but Builder can have built it. */
  get effort(): number {
    const { areas, budget } = this.world;
    return areas.isEmpty && budget.isMainFree ? 0 : budget.spent / ALLOWANCE;
  }

  /** It has no rule, value or area. */
  get isPlain(): boolean {
    return this.world.areas.isEmpty && this.world.attributes.isPlain;
  }

  /** Holds the main world to the budget that an area has. */
  distrust(): void {
    this.world.budget.isTrusted = false;
  }

  /** What the game is called, if it says. */
  get title(): string | undefined {
    return this.about.title;
  }

  /** Runs one line of a file. Returns the cause if it is bad. */
  load(line: string, inBlock = false): string | undefined {
    if (line === CLEAR_LINE) {
      return void this.world.exchange(new GameWorld(this.world.rulebook, resolve, 0));
    }
    const { key } = fileActor(this.world);
    const actor = inBlock || !this.world.player(key) ? BUILDER : key;
    const turn = new Turn(this.world, actor, line, false, { isReplay: inBlock });
    this.#hasStarted = false;
    try {
      // A server's lines name their area, and were judged when they were first made.
      const result = inBlock ? play(turn) : this.#around(actor, () => {
        const deed = withinBudget(turn, play);
        return deed instanceof Refusal ? deed : reviewing(turn) ?? deed;
      });
      if (result instanceof Refusal) {
        this.world.rollBack();
        return result.lines.map((text) => text.trim()).join(" ");
      }
      this.#commit(turn, inBlock ? undefined : result, this.world.pending.length);
    } catch (error) {
      this.world.rollBack();
      throw error;
    }
  }

  /** Ends loading. Returns the world's counts. A second call changes nothing. */
  start(): readonly string[] {
    // A file's steps are not the live Builder's to undo.
    if (!this.#hasStarted) {
      histories(this.world).clear();
      this.#step(BUILDER, "", started);
      this.world.notes.clear();
      this.#hasStarted = true;
    }
    const { rooms, exits, items, players } = this.world.counts();
    const counts = [counted(rooms, "room"), counted(exits, "exit"), counted(items, "item")];
    return [[...counts, counted(players, "player")].join(", ")];
  }

  /** The commands that build the world as it is now. */
  snapshot(): Iterable<string> {
    return concatenated(snapshotLines(this.world), selectingLines(this.world));
  }

  /** A world of one room that has the same mechanics as this one. */
  blank(seed: number): WorldGame {
    const game = new WorldGame({ ...this.#options, seed });
    game.world.budget.isTrusted = this.world.budget.isTrusted;
    return game;
  }

  /**
   * Builds the earlier world beside this one, and then changes only the records that differ. If
   * those are very many, it takes the earlier world's tables instead.
   */
  rewind(request: RewindRequest): Rewind {
    const { world } = this;
    const past = this.blank(0);
    const suspects: Entry[] = [];
    const watched = this.#suspects;
    const snapshot: string[] = [];
    function* prepare(): Iterable<void> {
      let size = 0;
      for (const line of request.lines) {
        const fault = past.load(line, true);
        if (fault) throw new InputError(`the checkpoint is damaged: ${fault}`);
        size++;
        yield;
      }
      watched.add(suspects);
      yield* compare(world, past.world, suspects);
      if (request.area !== undefined || suspects.length < FEW + size / LINES_PER_CHANGE) return;
      watched.delete(suspects);
      snapshot.push(CLEAR_LINE);
      for (const line of snapshotLines(past.world)) yield void snapshot.push(line);
    }
    const changeEach = (turn: Turn) => rewindTo(turn, past.world, suspects, request);
    return {
      preparation: prepare(),
      finish: () =>
        snapshot.length > 0
          ? this.#takeTables(past.world, snapshot, request)
          : this.#unbudgeted(request.player, changeEach),
      close: () => void watched.delete(suspects),
    };
  }

  /** The player's name as first spelt. */
  nameOf(player: PlayerKey): string | undefined {
    return this.world.player(player)?.name;
  }

  /** Connects a player, who is created if new. */
  join(name: string): Step {
    const [world, key] = [this.world, fold(name)];
    const step = this.#step(key, "", (turn) => {
      const player = world.player(key) ?? createPlayer(turn, name, START_ROOM);
      if (player instanceof Refusal) return player;
      const refusal = joinRefusal(turn);
      if (refusal) return refusal;
      world.setConnected(key, true);
      turn.out.tellOfMove(player.room, turn.asNews(`${player.name} has joined the game.`), key);
      joined(turn);
      turn.out.showViewNext();
      const note = world.notes.get(key);
      if (note) turn.out.reply(note);
    });
    if (!step.refused) world.notes.delete(key);
    return step;
  }

  /** Shows a player where they are. */
  look(): Step {
    return { ...QUIET, view: "wanted" };
  }

  /** Disconnects a player. */
  leave(player: PlayerKey): Step {
    return this.#step(player, "", (turn) => {
      const { world, out, actor } = turn;
      out.tellOfMove(actor.room, turn.asNews(`${actor.name} has left the game.`), player);
      world.setConnected(player, false);
      left(turn);
      forgetPlayer(world, player);
      if (out.replies.length > 0) world.notes.set(player, out.replies.splice(0).join("\n"));
    });
  }

  /** Whether a line that starts with one of the server's verbs is meant for the game. */
  claims(player: PlayerKey, line: string, mayUse: boolean): boolean {
    const isLeft = () => isLeftToGame(new Turn(this.world, player, line, true));
    return !mayUse || this.#around(player, () => budgeted(this.world, isLeft)) === true;
  }

  /** Whether a line means anything here, though it may be refused. */
  hasUseFor(player: PlayerKey, line: string): boolean {
    const isKnown = () => hasMeaning(new Turn(this.world, player, line, true));
    return this.#around(player, () => budgeted(this.world, isKnown)) !== false;
  }

  /** Whether a player other than Builder has been given an area to build. */
  hasArea(player: PlayerKey): boolean {
    return this.areasBuiltBy(player).length > 0;
  }

  /** The facts about the areas that are named, or about all. Each is worked out when it is read. */
  areaReports(names?: readonly string[]): Iterable<AreaReport> {
    return reportsOn(this.world, names);
  }

  /** Every area. */
  areas(): readonly Area[] {
    return areasOf(this.world);
  }

  /** A word that tells an area from others that have had its name. */
  identityOf(area: string): string {
    return identityOf(this.world, area);
  }

  /**
   * The runs that the world's values show.
   * @internal
   */
  begunRuns(): Iterable<BegunRun> {
    return begunRuns(this.world);
  }

  /** The areas that a player has been given. */
  areasBuiltBy(player: PlayerKey): readonly string[] {
    return areasBuiltBy(this.world, player).map(({ name }) => name);
  }

  /** What the browser's workshop reads. */
  get workshop(): Workshop {
    return workshopOf(this);
  }

  /** A search for a win, on a copy. */
  solve(builder: PlayerKey, area: string): Outcome<Iterator<void, Step>> {
    return solveFor(this, builder, area);
  }

  /** Runs a trimmed line. */
  run(player: PlayerKey, line: string): Step {
    if (line === "") return QUIET;
    return this.#around(player, () => {
      const meant = budgeted(this.world, () => lineMeant(this.world, player, line));
      return this.#stepHere(player, typeof meant === "string" ? meant : line, play);
    });
  }

  /** Lets the game react to what a player said aloud. */
  hear(player: PlayerKey, text: string): Step {
    return this.#step(player, `say ${text}`, (turn) => heard(turn, text));
  }

  /** The connected players where this one stands. */
  company(player: PlayerKey): Iterable<PlayerKey> {
    return this.world.presentIn(this.whereIs(player)).map(({ key }) => key);
  }

  /** The players whom the game itself plays. */
  computers(): readonly PlayerKey[] {
    return computerPlayers(this.world);
  }

  /** The name of the player's room, if everyone may know it. */
  whereabouts(player: PlayerKey): string | undefined {
    // Friends with a goal in common need to find each other.
    return GOAL.isSet(this.world, "world")
      ? this.world.room(this.whereIs(player))?.name
      : undefined;
  }

  /** The id of the player's room. */
  whereIs(player: PlayerKey): number {
    return this.#player(player).room;
  }

  /** The player's room as they see it. */
  view(player: PlayerKey, withChoices?: boolean): View {
    const viewer = viewerOf(this.world, this.#player(player), withChoices);
    return this.#around(player, () => budgetedView(viewer));
  }

  /** The player's things, figures and quests. */
  status(player: PlayerKey, withChoices?: boolean): Status {
    const viewer = viewerOf(this.world, this.#player(player), withChoices);
    return this.#around(player, () => budgetedStatus(viewer));
  }

  /** Ends a rewind by an exchange. `snapshot` has the save lines that make any world into `other`. */
  #takeTables(other: GameWorld, snapshot: readonly string[], request: RewindRequest): Step {
    const { world } = this;
    let step: Step | undefined;
    world.exchange(other);
    try {
      step = this.#unbudgeted(request.player, (turn) => carryOver(turn, other, request));
    } finally {
      if (!step || step.refused) world.exchange(other);
    }
    if (step.refused) return step;
    for (const suspects of this.#suspects) Array.from(compare(world, other, suspects));
    const areas = [...new Set([...world.areas.names(), ...other.areas.names()])];
    return {
      ...step,
      save: snapshot.concat(step.save),
      built: { player: this.#player(request.player).name, command: "", areas },
      checkpoint: snapshotLines(other),
    };
  }

  /** Does some work in the area where a player stands. */
  #around<T>(player: PlayerKey, work: () => T): T {
    const { world } = this;
    return world.areas.isEmpty ? work() : world.within(world.areaOf(heldBy(player)), work);
  }

  #player(key: PlayerKey): Player {
    const player = this.world.player(key);
    if (!player) throw new Error(`no player "${key}"`);
    return player;
  }

  /** Runs an action. The commit comes last, so a refusal or a throw before it changes nothing. */
  #step(player: PlayerKey, line: string, action: (turn: Turn) => Result): Step {
    return this.#around(player, () => this.#stepHere(player, line, action));
  }

  /** A step with no line, such as to join, is never refused for what rules would make of it. */
  #stepHere(player: PlayerKey, line: string, action: (turn: Turn) => Result): Step {
    const turn = new Turn(this.world, player, line, true);
    const unwelcome = this.world.budget.unwelcome.size;
    const step = this.#attempt(turn, action);
    if (!(step instanceof Refusal)) return step;
    if (this.world.budget.unwelcome.size > unwelcome) {
      const again = this.#stepHere(player, line, action);
      const reply = [...again.reply, ...step instanceof Excess ? step.remarks : []];
      return { ...again, reply, notices: [...step.notices, ...again.notices] };
    }
    if (!(step instanceof Excess) || (line !== "" && !mustSucceed(turn))) {
      return this.#refuse(turn, step);
    }
    const forced = this.#force(player, line, action);
    if (forced.refused) return this.#refuse(turn, step);
    const notices = [...step.notices, ...forced.notices];
    return { ...forced, reply: [...forced.reply, ...step.remarks], notices };
  }

  /** Runs one of Builder's own actions, which may be as large as the world. */
  #unbudgeted(player: PlayerKey, action: (turn: Turn) => Result): Step {
    return this.#stepHere(player, "", (turn) => {
      turn.world.budget.close();
      return action(turn);
    });
  }

  /** Runs an action with no budget, and so with no rules. */
  #force(player: PlayerKey, line: string, action: (turn: Turn) => Result): Step {
    const turn = new Turn(this.world, player, line, true);
    const step = withRulesOff(this.world, () => this.#attempt(turn, action));
    return step instanceof Refusal ? this.#refuse(turn, step) : step;
  }

  #attempt(turn: Turn, action: (turn: Turn) => Result): Step | Refusal {
    const { world, key: player } = turn;
    const wasConnected = world.isConnected(player);
    let dismissed: readonly PlayerKey[] | undefined;
    try {
      const result = withinBudget(turn, action) || undefined;
      if (result instanceof Refusal) return this.#takeBack(turn, wasConnected, result);
      const refusal = reviewing(turn);
      if (refusal) {
        turn.out.clear();
        return this.#takeBack(turn, wasConnected, refusal);
      }
      const built = world.pending.length;
      const progress = progressOf(turn, world.scope);
      dismissed = this.#dismissDestroyed();
      settling(turn);
      const { replies: reply, notices, repliesBeforeView } = turn.out;
      const save = transactionLines(world.draft());
      const view = this.#viewAfter(turn);
      const step = { reply, view, notices, save, dismissed, progress, news: turn.news };
      const record = recordOf(turn, result);
      if (record) Object.assign(step, record);
      this.#commit(turn, result, built);
      return repliesBeforeView === 0
        ? step
        : { ...step, before: reply.splice(0, repliesBeforeView) };
    } catch (error) {
      world.rollBack();
      world.setConnected(player, wasConnected);
      for (const key of dismissed ?? []) world.setConnected(key, true);
      throw error;
    }
  }

  #takeBack({ world, key }: Turn, wasConnected: boolean, refusal: Refusal): Refusal {
    world.rollBack();
    world.setConnected(key, wasConnected);
    return refusal;
  }

  #refuse(turn: Turn, refusal: Refusal): Step {
    if (refusal instanceof Question) {
      questions(this.world).set(turn.key, { question: refusal, line: turn.line });
    }
    const { lines: reply, notices } = refusal;
    return { ...QUIET, reply, view: this.#viewAfter(turn), notices, refused: true };
  }

  #viewAfter({ out: { view } }: Turn): Step["view"] {
    return view === "routine" && BRIEF.isSet(this.world, "world") ? "none" : view;
  }

  /** Lets the players who no longer exist leave, and gives those who were connected. */
  #dismissDestroyed(): PlayerKey[] | undefined {
    const { world } = this;
    let dismissed: PlayerKey[] | undefined;
    for (const { before, after } of world.pending) {
      if (after || before?.kind !== "player" || world.player(before.key)) continue;
      if (world.isConnected(before.key)) (dismissed ??= []).push(before.key);
      world.setConnected(before.key, false);
      world.notes.delete(before.key);
      forgetPlayer(world, before.key);
    }
    return dismissed;
  }

  #suspect(changes: readonly Change[]): void {
    for (const suspects of this.#suspects) {
      for (const { before, after = before } of changes) if (after) suspects.push(after);
    }
  }

  /** The first `built` changes are the verb's own. The rest only followed from them. */
  #commit(turn: Turn, deed: Deed | void, built: number): void {
    const { world, key, line, isLive } = turn;
    const { changes } = world.commit();
    if (this.#suspects.size > 0) this.#suspect(changes);
    turn.committed();
    if (!deed?.verb?.undoable) return;
    forgetCrowding(world);
    const history = historyOf(world, key);
    history.record(line, changes.slice(0, built), isLive ? Infinity : FILE_DEPTH);
    if (key !== BUILDER) history.lighten();
  }
}
