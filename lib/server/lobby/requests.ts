// A page's requests in the lobby: to upload a world or a story, and to download one's own.
import { Buffer } from "node:buffer";
import { joinBytes } from "../../base/bytes.ts";
import { BUILDER, QUIET, type Step } from "../../game/game.ts";
import type { AccountKey } from "../accounts/accounts.ts";
import type { Connection } from "../session/connection.ts";
import { type Answer, refusing } from "../session/verb.ts";
import { MB } from "./limits.ts";
import type { Lobby } from "./lobby.ts";
import { makeWorld, worldFault } from "./making.ts";
import { type LobbyRequests, PIECE_LIMIT, UPLOAD_LIMIT } from "./protocol.ts";
import { cardOf } from "./shelf.ts";

type Fields = ReadonlyMap<string, unknown>;

interface Upload {
  readonly name: string;
  readonly size: number;
  readonly pieces: Uint8Array[];
  received: number;
}

/** One at most for a connection. */
const uploads = new WeakMap<Connection, Upload>();

function refusal(text: string): Step {
  return { ...refusing(text), data: null };
}

function giving(data: LobbyRequests[keyof LobbyRequests][1]): Step {
  return { ...QUIET, data };
}

export function answerRequest(lobby: Lobby, connection: Connection, fields: Fields): Answer {
  const { account } = connection;
  const [ask, name] = [fields.get("ask"), fields.get("name")];
  if (account !== undefined && typeof name === "string") {
    if (ask === "upload") return upload(lobby, connection, account, name, fields);
    if (ask === "download") return download(lobby, connection, account, name);
  }
  // A piece from someone who may not upload is too long to have been kept.
  const fault = account !== undefined && !lobby.mayCreate(account) && fields.size === 0 &&
    worldFault(lobby, account, "");
  return refusal(fault || "That is not a request of the lobby.");
}

function upload(
  lobby: Lobby,
  connection: Connection,
  account: AccountKey,
  name: string,
  fields: Fields,
): Answer {
  const [size, at, text] = ["size", "at", "piece"].map((field) => fields.get(field));
  const earlier = uploads.get(connection);
  uploads.delete(connection);
  const fault = worldFault(lobby, account, name);
  if (fault) return refusal(fault);
  if (typeof size !== "number" || typeof text !== "string" || !(size > 0)) {
    return refusal("That file is empty.");
  }
  if (size > UPLOAD_LIMIT) return refusal(`An upload holds at most ${UPLOAD_LIMIT / MB} MB.`);
  const piece = Buffer.from(text, "base64");
  const sofar: Upload | undefined = at === 0 ? { name, size, pieces: [], received: 0 } : earlier;
  const fits = piece.length > 0 && piece.length <= Math.min(PIECE_LIMIT, size - Number(at));
  if (!sofar || sofar.name !== name || sofar.size !== size || sofar.received !== at || !fits) {
    return refusal("A piece of the file is missing or out of place. Upload it again.");
  }
  sofar.pieces.push(piece);
  const received = sofar.received += piece.length;
  if (received < size) {
    uploads.set(connection, sofar);
    return giving({ received });
  }
  const file = joinBytes(sofar.pieces);
  makeWorld(
    lobby,
    connection,
    account,
    { name, file },
    (entry) => giving({ received, card: cardOf(lobby, entry, account) }),
  );
}

function download(lobby: Lobby, connection: Connection, account: AccountKey, name: string): Answer {
  const entry = lobby.catalogue.find(name, account);
  if (entry?.kind !== "world" || (entry.owner !== account && account !== BUILDER)) {
    return refusal("You can download only a world of your own.");
  }
  const file = (ending: string, bytes: Uint8Array | string) =>
    giving({ fileName: `${entry.name}.${ending}`, file: Buffer.from(bytes).toString("base64") });
  const story = lobby.folders.storyOf(entry.id);
  // A story's first byte is its version, unless it is wrapped.
  if (story) return file(story[0] <= 8 ? `z${story[0]}` : "zblorb", story);
  // Its owner has no other way to the file, and the limit on its save bounds it.
  const text = lobby.stage.wake(entry)
    .then(({ game }) => game.workshop?.file(undefined, lobby.stage.pacer, Infinity));
  lobby.whenReady(
    connection,
    entry,
    text,
    (outcome) =>
      outcome && "data" in outcome
        ? file("txt", outcome.data)
        : refusal(outcome?.refusal.join(" ") ?? "That game has no file."),
  );
}
