// @ts-check
// The form that is open and what has been typed into it, so that both outlast a reload.

/** @import { Answers } from "./form.js" */
import { setting } from "../dom.js";
import { seat } from "../state.js";

const STORE = `form of ${seat()}`;

/** @type {{ opener?: string, args?: unknown[], title?: string, answers?: Answers }} */
let kept = JSON.parse(setting("sessionStorage", STORE) || "{}");
/** @type {Map<string, (...args: never) => Promise<unknown>>} */
const openers = new Map();

/** @param {typeof kept} form */
function keep(form) {
  setting("sessionStorage", STORE, JSON.stringify(kept = form));
}

/**
 * Wraps a function that opens a form, so that it is called again after a reload. Any other form
 * gets its answers back when it is next opened.
 * @template {unknown[]} Args They are kept as JSON.
 * @template Result
 * @param {string} name
 * @param {(...args: Args) => Promise<Result>} open
 * @returns {(...args: Args) => Promise<Result>}
 */
export function reopening(name, open) {
  /** @param {Args} args */
  function opener(...args) {
    keep({ ...kept, opener: name, args });
    return open(...args).finally(() => keep({ ...kept, opener: undefined, args: undefined }));
  }
  openers.set(name, opener);
  return opener;
}

export function reopenForm() {
  const { opener = "", args = [], answers } = kept;
  const open = openers.get(opener);
  // JSON has turned each argument that was undefined into null.
  if (open && answers) Reflect.apply(open, undefined, args.map((it) => it ?? undefined));
  else keep({ title: kept.title, answers });
}

/** @param {string} title */
export function keptAnswers(title) {
  if (kept.title !== title) keepAnswers(title, undefined);
  return kept.answers;
}

/**
 * @param {string} title
 * @param {Answers | undefined} answers Nothing, once the form has closed.
 */
export function keepAnswers(title, answers) {
  keep({ ...kept, title, answers });
}
