// @ts-check
// Saving a field, so that neither this builder's text nor another's is lost without a word.

/** @import { Facts, Field, Row } from "../../../game/workshop_protocol.ts" */
import { draftAt, keepDraft, keyOf } from "./drafts.js";
import { redraw } from "./panel.js";
import { button, fault, row } from "./parts.js";
import { faultIn, group, run } from "./requests.js";
import { h } from "./sketch.js";
import { escaped, misfit, oneLine, unescaped } from "./spelling.js";

/** @type {Map<string, string>} Why each field was last not saved. */
const faults = new Map();
/** @type {Set<string>} */
const saving = new Set();

/** @param {string} key */
export function isSaving(key) {
  return saving.has(key);
}

/** One field of one thing, with whatever has been typed into it. */
export class Edit {
  /**
   * @param {Pick<Facts, "subject" | "name" | "kind">} owner
   * @param {Field} field
   */
  constructor(owner, field) {
    this.owner = owner;
    this.field = field;
    this.key = keyOf(owner.subject, field.id);
    /** For the control's `id`. */
    this.id = `field-${encodeURIComponent(field.id)}`;
    // The command may have run although its reply was lost.
    const { draft } = this;
    const isSaved = draft && draft.base !== field.text && this.#spelt(draft.text) === field.text;
    if (isSaved && !saving.has(this.key)) this.discard();
  }

  get draft() {
    return draftAt(this.key);
  }

  /** The server's text, as a control shows it. */
  get saved() {
    const { text = "", takes, isTextOptional } = this.field;
    return isTextOptional && text === "1" ? "" : takes === "text" ? unescaped(text) : text;
  }

  get text() {
    return this.draft?.text ?? this.saved;
  }

  get hasConflict() {
    return !!this.draft && this.draft.base !== this.field.text && !saving.has(this.key);
  }

  /**
   * @param {string} text
   * @param {readonly Row[]} [rows]
   */
  type(text, rows) {
    const { owner: { subject, name, kind }, field, draft } = this;
    const title = kind === "rule" ? `Rule ${subject.slice(5)}` : `${field.title} of ${name}`;
    const base = draft ? draft.base : field.text;
    const isSame = text === this.saved && !saving.has(this.key);
    keepDraft(this.key, isSame ? undefined : { subject, id: field.id, title, text, base, rows });
    faults.delete(this.key);
    redraw();
  }

  discard() {
    keepDraft(this.key);
    faults.delete(this.key);
  }

  /** Sends the draft. Gives whether the server took it. */
  async save() {
    const { draft, field } = this;
    if (!draft || this.hasConflict || saving.has(this.key)) return false;
    const text = this.#spelt(draft.text);
    const isRemoval = text === "" && field.unset && !field.isTextOptional;
    const isOptional = !!field.unset || field.takes === "text";
    const wanted = misfit(text, { takes: field.takes, isOptional });
    if (wanted) return this.#fail(`This must be ${wanted}.`);
    saving.add(this.key);
    const isDone = await this.set(isRemoval ? undefined : text, draft.base);
    saving.delete(this.key);
    const now = this.draft;
    if (isDone) keepDraft(this.key, now && now !== draft ? { ...now, base: text } : undefined);
    redraw();
    return isDone;
  }

  /**
   * Gives the field a text at once, or with none removes its value.
   * @param {string | undefined} text As a command spells it.
   * @param {string | undefined} base What it must still be.
   * @param {string} [first] A command that must go with it, as one step.
   */
  async set(text, base, first) {
    const { id, set, unset = "" } = this.field;
    const line = text === undefined ? unset : group(first, `${set[0]}${text}${set[1]}`.trim());
    faults.delete(this.key);
    const cause = faultIn(await run(line, { subject: this.owner.subject, id, set, text: base }));
    return cause === undefined || this.#fail(cause);
  }

  /** What stands in the way of saving, and the ways out. */
  trouble() {
    const { draft, field } = this;
    if (!draft || !this.hasConflict) return fault(faults.get(this.key));
    const keepMine = () => {
      keepDraft(this.key, { ...draft, base: field.text });
      this.save();
    };
    const keepTheirs = () => {
      this.discard();
      redraw();
    };
    return h(
      "div.conflict",
      { role: "alert" },
      h("p", {}, "This was changed while you were typing. Yours is not saved. It now says:"),
      h("blockquote", { tabindex: 0 }, this.saved || "(nothing)"),
      row(button("Save mine instead", keepMine), button("Drop mine", keepTheirs)),
    );
  }

  /** @param {string} text */
  #spelt(text) {
    const { takes } = this.field;
    if (takes === "rule" || takes === "condition") return text.trim();
    return takes === "text" ? escaped(text.trim()) : oneLine(text);
  }

  /** @param {string} cause */
  #fail(cause) {
    faults.set(this.key, cause);
    redraw();
    return false;
  }
}
