// @ts-check
// What the inspector is about.

/** @import { Facts } from "../../../game/workshop_protocol.ts" */
import { state } from "../state.js";
import { refresh } from "./panel.js";
import { query } from "./requests.js";

/**
 * @typedef {object} Selection
 * @property {string} subject
 * @property {Facts} [facts] The last that came, which may be those of the subject before.
 * @property {string} [refusal] Why there are none: it has gone, or is another builder's.
 * @property {boolean} [isAddingRule]
 * @property {() => void} [reveal] Opens the inspector.
 * @property {() => boolean} [isShowing]
 */

/** @type {Selection} */
export const selection = { subject: `room ${state.view?.id}` };

export async function loadFacts() {
  const { subject } = selection;
  const { data, refusal } = await query("facts", { subject });
  if (subject !== selection.subject || (!data && !refusal)) return;
  // `it` and a label give way to the id.
  Object.assign(selection, { facts: data, refusal, subject: data?.subject ?? subject });
}

/**
 * Opens something in the inspector, and moves the keyboard's focus there.
 * @param {string} subject
 */
export async function select(subject, isAddingRule = false) {
  Object.assign(selection, { subject, isAddingRule });
  selection.reveal?.();
  await refresh();
  document.querySelector("#build .sheet")?.scrollTo(0, 0);
  document.getElementById("inspected")?.focus();
}

/**
 * The same, without taking the focus or opening the inspector.
 * @param {string} subject
 */
export function follow(subject) {
  Object.assign(selection, { subject, isAddingRule: false });
  return refresh();
}

/** The id of the room that is selected, or that holds what is. */
export function selectedRoom() {
  const { facts } = selection;
  const link = facts && [facts, ...facts.path].find(({ kind }) => kind === "room");
  return link && idOf(link.subject);
}

/**
 * The id in `room 3`.
 * @param {string} subject
 */
export function idOf(subject) {
  return Number(subject.split(" ").at(-1));
}
