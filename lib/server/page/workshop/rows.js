// @ts-check
// Changes to a rule's rows. None of them moves another row across an `else` or an `or`.

/** @import { Row } from "../../../game/workshop_protocol.ts" */

/** The words that can stand before the first clause of each kind. */
const OPENERS = { events: ["when", "once"], conditions: ["if"], effects: ["then"] };
/** The words that can stand before a later one. */
const JOINERS = { events: [], conditions: ["and", "or"], effects: ["and", "else"] };

/**
 * The words that can stand before a clause.
 * @param {readonly Row[]} rows
 * @param {number} at
 * @returns {string[]}
 */
export function jointsAt(rows, at) {
  const { kind } = rows[at];
  if (rows[at - 1]?.kind !== kind) return OPENERS[kind];
  return rows.some(({ kind }) => kind === "conditions") ? JOINERS[kind] : ["and"];
}

/**
 * An `else` stays, even where the rule is unfinished with it.
 * @param {readonly Row[]} rows
 */
function withJoints(rows) {
  return rows.map((it, at) => {
    const joints = jointsAt(rows, at);
    return joints.includes(it.joint) || it.joint === "else" ? it : { ...it, joint: joints[0] };
  });
}

/**
 * Whether there is an `else` with no `then` before it.
 * @param {readonly Row[]} rows
 */
export function lacksThen(rows) {
  return rows.find(({ kind }) => kind === "effects")?.joint === "else";
}

/**
 * Where a new row of a kind goes: after the others, unless a `then` is missing.
 * @param {readonly Row[]} rows
 * @param {Row["kind"]} kind
 */
export function placeFor(rows, kind) {
  if (kind === "events") return 0;
  const first = rows.findIndex((it) => it.kind === "effects");
  return first < 0 || (kind === "effects" && !lacksThen(rows)) ? rows.length : first;
}

/**
 * @param {readonly Row[]} rows
 * @param {Omit<Row, "joint">} row
 */
export function withRow(rows, row, joint = "and") {
  return withJoints(rows.toSpliced(placeFor(rows, row.kind), 0, { ...row, joint }));
}

/**
 * Whether a rule has a condition, and does not yet say what happens if that fails.
 * @param {readonly Row[]} rows
 */
export function mayTakeElse(rows) {
  return rows.some(({ kind }) => kind === "conditions") &&
    rows.every(({ joint }) => joint !== "else");
}

/**
 * Whether a row is in one branch with the row before it.
 * @param {readonly Row[]} rows
 * @param {number} at
 */
export function continues(rows, at) {
  return rows[at]?.joint === "and";
}

/**
 * @param {readonly Row[]} rows
 * @param {number} at
 */
export function withoutRow(rows, at) {
  const heir = continues(rows, at + 1) && { ...rows[at + 1], joint: rows[at].joint };
  return withJoints(heir ? rows.toSpliced(at, 2, heir) : rows.toSpliced(at, 1));
}

/**
 * With a row moved above the one that it continues.
 * @param {readonly Row[]} rows
 * @param {number} at
 */
export function raised(rows, at) {
  const [upper, lower] = [rows[at - 1], rows[at]];
  return rows.toSpliced(at - 1, 2, { ...lower, joint: upper.joint }, {
    ...upper,
    joint: lower.joint,
  });
}
