// @ts-check
// Asks for the words of one command, shows it as they are typed, and stays until it is accepted.

/** @import { Reply } from "../../web/protocol.ts" */
import { openDialog } from "./dialog.js";
import { button, fault, LITERAL, textArea, warning } from "./parts.js";
import { faultIn, run } from "./requests.js";
import { h, valueOf } from "./sketch.js";
import { misfit } from "./spelling.js";
import { keepAnswers, keptAnswers } from "./unfinished.js";

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} label
 * @property {"word" | "number" | "identifier" | "subject" | "prose" | "line"} [takes]
 * @property {string} [stops] The marks that would end it in the command.
 * @property {string} [value]
 * @property {boolean} [isOptional]
 * @property {readonly string[]} [suggestions]
 * @property {readonly string[]} [choices] The only answers.
 */

/** @typedef {Record<string, string>} Answers */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {string} [help]
 * @property {Question[]} questions
 * @property {(answers: Answers) => string} command
 * @property {string} [action] The button's word.
 * @property {(answers: Answers) => string[]} [warnings] What the command would do away with.
 * @property {(answers: Answers, id: string) => void} [changed] It may change the other answers.
 */

/**
 * Gives the reply to the command and the answers that made it, or nothing if it was cancelled.
 * @param {Form} form
 */
export async function askFor({ title, help, questions, command, action = "Add", ...form }) {
  const kept = keptAnswers(title);
  /** @type {Answers} */
  const answers = Object.fromEntries(
    questions.map(({ id, value = "" }) => [id, kept?.[id] ?? value]),
  );
  const trimmed = () =>
    Object.fromEntries(Object.entries(answers).map(([id, text]) => [id, text.trim()]));
  /** @type {Reply | undefined} */
  let accepted;
  /** @type {string | undefined} */
  let cause;
  /** @type {Promise<Reply | undefined> | undefined} */
  let sending;

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    cause = questions.flatMap((question) => {
      const wanted = misfit(answers[question.id].trim(), question);
      return wanted ? `${question.label} must be ${wanted}.` : [];
    })[0];
    if (cause) return update();
    const reply = await (sending = run(command(trimmed())));
    [sending, cause] = [undefined, faultIn(reply)];
    if (cause) return update();
    accepted = reply;
    dialog.close();
  }

  /** @param {Question} question */
  function control({ id, label, takes, isOptional, suggestions, choices }) {
    const props = {
      name: id,
      value: answers[id],
      required: !isOptional,
      /** @param {Event} event */
      oninput(event) {
        answers[id] = valueOf(event);
        form.changed?.(answers, id);
        keepAnswers(title, answers);
        update();
      },
    };
    const isShort = takes === "word" || takes === "number" || takes === "identifier";
    const word = (isShort || takes === "subject") && LITERAL;
    const unchosen = (isOptional || answers[id] === "") &&
      h("option", { value: "" }, isOptional ? "" : "Choose…");
    const list = suggestions && `${id}-suggestions`;
    const options = (choices ?? suggestions ?? []).map((text) => h("option", {}, text));
    return h(
      "label",
      { class: !isShort && "wide" },
      isOptional ? `${label} (optional)` : label,
      choices
        ? h("select", props, unchosen, options)
        : takes === "prose"
        ? textArea(answers[id], 4, props)
        : h("input", { autocomplete: "off", ...word, ...props, list }),
      list && h("datalist", { id: list }, options),
    );
  }

  const { dialog, update, closed } = openDialog(title, "form", (dialog) => {
    const warnings = form.warnings?.(trimmed()) ?? [];
    const shown = Object.entries(trimmed()).map(([id, text]) => {
      const isNeeded = !questions.find((it) => it.id === id)?.isOptional;
      return [id, text === "" && isNeeded ? "…" : text];
    });
    return h(
      "form",
      { onsubmit },
      h("h2", {}, title),
      help && h("p.wide.quiet", {}, help),
      questions.map(control),
      h("div.wide.notes", { "aria-live": "polite" }, warnings.map(warning), fault(cause)),
      h("code.wide", { "aria-label": "The command" }, command(Object.fromEntries(shown))),
      button("Cancel", () => dialog.close()),
      h("button.primary", {}, warnings.length > 0 ? `${action} anyway` : action),
    );
  });
  await closed;
  keepAnswers(title, undefined);
  return accepted && { reply: accepted, answers: trimmed() };
}
