// @ts-check
// A rule, or a value's condition, as clauses with controls and as its line of text. Each follows
// the other.

/** @import { Link, Outline, Part, PhraseKind, Row } from "../../../game/workshop_protocol.ts" */
/** @import { Edit } from "./editing.js" */
import { redraw, vocabulary } from "./panel.js";
import {
  adder,
  button,
  capitalised,
  fault,
  iconButton,
  LITERAL,
  menuOf,
  onEnter,
  row,
  textArea,
} from "./parts.js";
import { hasBlank, loadSuggestions, names, pickPart, sentence, textOf } from "./phrases.js";
import { query } from "./requests.js";
import { h, valueOf } from "./sketch.js";

/** A line is read by the server when it has stayed the same for so many milliseconds. */
const PAUSE = 200;
/** The words that can stand before the first clause of each kind. */
const OPENERS = { events: ["when", "once"], conditions: ["if"], effects: ["then"] };
/** The words that can stand before a later one. */
const JOINERS = { events: [], conditions: ["and", "or"], effects: ["and", "else"] };

/** @type {Map<string, { text: string, outline?: Outline, isFresh?: boolean, timer: number }>} */
const readings = new Map();

/**
 * @param {Edit} edit
 * @param {{ owner?: Link, done?: () => void }} [options] `done` follows saving or cancelling.
 */
export function ruleEditor(edit, { owner, done } = {}) {
  const { text, draft, id } = edit;
  const isRule = edit.field.takes === "rule";
  const { outline, isFresh } = readingOf(edit.key, text);
  const rows = draft?.rows ?? (text.trim() === "" ? [] : outline?.rows ?? []);
  const isUnread = !draft?.rows && text.trim() !== "" && (!outline || !!outline.fault) &&
    !(isFresh && outline?.rows);
  const needed = isRule ? ["events", "effects"] : ["conditions"];
  const isUnfinished = !!draft?.rows &&
    (rows.some(hasBlank) || !needed.every((kind) => rows.some((it) => it.kind === kind)));
  const change = (/** @type {readonly Row[]} */ next) => {
    const joined = withJoints(next);
    edit.type(joined.map((it) => `${it.joint} ${textOf(it)}`).join(" "), joined);
  };

  /** @param {PhraseKind} kind */
  async function add(kind) {
    const part = await pickPart(kind, { owner: kind === "events" ? owner : undefined });
    if (!part) return;
    const after = kind === "events" ? 0 : rows.findIndex((it) => it.kind === "effects");
    const at = kind === "effects" || after < 0 ? rows.length : after;
    change(rows.toSpliced(at, 0, { ...part, kind, joint: "and" }));
    const clause = document.querySelector(`[id="${id}"] [data-at="${at}"]`);
    const next = clause?.querySelector(".blank");
    if (next instanceof HTMLElement) next.focus();
  }

  const clauses = rows.map((_, at) => clause(rows, at, change, owner));
  const split = rows.findIndex((it) => it.kind === "effects");
  const hasEvent = !isRule || rows.some((it) => it.kind === "events");
  const finish = async (/** @type {boolean} */ isKept) => {
    if (!isKept) edit.discard();
    if (!isKept || await edit.save()) done?.();
    redraw();
  };
  const onkeydown = onEnter(() => draft && !isUnfinished && finish(true));
  return h(
    "div.rule",
    { id, tabindex: -1 },
    h(
      "fieldset.clauses",
      { disabled: isUnread, "aria-label": "Clauses" },
      !hasEvent && row(adder("Event", () => add("events"))),
      split < 0 ? clauses : clauses.slice(0, split),
      row(adder("Condition", () => add("conditions"))),
      split >= 0 && clauses.slice(split),
      isRule && row(adder("Effect", () => add("effects"))),
    ),
    h(
      "label.line",
      {},
      "As one line, which you can also type",
      textArea(text, 2, {
        ...LITERAL,
        oninput: (event) => edit.type(valueOf(event).replace(/\n/g, " ")),
        onkeydown,
      }),
    ),
    isUnfinished && h("p.quiet", {}, isRule ? ADVICE : "Fill in the blanks."),
    !isUnfinished && isFresh && fault(outline?.fault),
    (draft || !edit.field.text && done) && row(
      button(isRule ? "Save rule" : "Save", () => draft && !isUnfinished && finish(true), {
        class: "primary",
        "aria-disabled": `${!draft || isUnfinished}`,
      }),
      button("Cancel", () => finish(false)),
    ),
  );
}

const ADVICE = "A rule needs an event, at least one effect, and every blank filled in.";

/**
 * The server's reading of a line. Until it comes, that of the line before.
 * @param {string} key
 * @param {string} text
 */
function readingOf(key, text) {
  const old = readings.get(key);
  if (old?.text === text) return old;
  clearTimeout(old?.timer);
  async function read() {
    const asked = text.trim() === "" ? undefined : query("outline", { text });
    const [{ data, refusal } = {}] = await Promise.all([asked, loadSuggestions()]);
    if (readings.get(key) !== reading) return;
    // With the link down, the next drawing asks again.
    if (asked && !data && !refusal) return void (reading.text = "\n");
    for (const [reference, name] of data?.names ?? []) names.set(reference, name);
    Object.assign(reading, { outline: data ?? { names: [], fault: refusal }, isFresh: true });
    redraw();
  }
  const timer = Number(setTimeout(read, old ? PAUSE : 0));
  const reading = { text, outline: old?.outline, isFresh: false, timer };
  readings.set(key, reading);
  return reading;
}

/**
 * The words that can stand before a clause.
 * @param {readonly Row[]} rows
 * @param {number} at
 * @returns {string[]}
 */
function jointsAt(rows, at) {
  const { kind } = rows[at];
  if (rows[at - 1]?.kind !== kind) return OPENERS[kind];
  return rows.some(({ kind }) => kind === "conditions") ? JOINERS[kind] : ["and"];
}

/** @param {readonly Row[]} rows */
function withJoints(rows) {
  return rows.map((it, at) => {
    const joints = jointsAt(rows, at);
    // To remove a condition must not turn what was `else` into what always happens.
    const isKept = joints.includes(it.joint) || (it.joint === "else" && joints[0] === "and");
    return isKept ? it : { ...it, joint: joints[0] };
  });
}

/**
 * @param {readonly Row[]} rows
 * @param {number} at
 * @param {(rows: readonly Row[]) => void} change
 * @param {Link} [owner]
 */
function clause(rows, at, change, owner) {
  const { kind, joint, form, words, inner } = rows[at];
  const put = (/** @type {Part | undefined} */ part) =>
    part && change(rows.with(at, { ...part, kind, joint }));
  const swap = (/** @type {number} */ other) =>
    change(
      rows.with(at, { ...rows[other], joint }).with(other, {
        ...rows[at],
        joint: rows[other].joint,
      }),
    );
  const offer = menuOf(textOf(rows[at]), [
    ["Change…", () => pickPart(kind, kind === "events" ? { owner } : {}).then(put)],
    ["Move up", () => swap(at - 1), rows[at - 1]?.kind === kind],
    ["Move down", () => swap(at + 1), rows[at + 1]?.kind === kind],
    ["Remove", () => change(rows.toSpliced(at, 1)), kind !== "events"],
  ]);
  const joints = [...new Set([...jointsAt(rows, at), joint])];
  const onchange = (/** @type {Event} */ event) =>
    change(rows.with(at, { ...rows[at], joint: valueOf(event) }));
  const help = vocabulary[kind].find((it) => it.form === (inner?.form ?? form))?.help;
  const lead = joint === "once" ? "Once for each player" : inner && capitalised(words[0]);
  return h(
    "div.clause",
    { class: kind, "data-at": at, role: "group", "aria-label": `${joint} ${textOf(rows[at])}` },
    joints.length === 1 ? h("b.joint", {}, joint) : h(
      "select.joint",
      { "aria-label": "Joining word", value: joint, onchange },
      joints.map((word) => h("option", {}, word)),
    ),
    h("div.sentence", { key: form }, sentence(kind, rows[at], put)),
    iconButton("more", "Change, move or remove", offer, { "aria-haspopup": "dialog" }),
    h("small", {}, lead && `${lead}: `, help),
  );
}
