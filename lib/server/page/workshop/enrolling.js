// @ts-check
// Enrolling a class: the list, then whom it would enrol, and then their slips.

/** @import { Enrolment, Entrant } from "../../../game/workshop_protocol.ts" */
import { openDialog } from "./dialog.js";
import { refresh } from "./panel.js";
import { button, counted, fault, LITERAL, warning } from "./parts.js";
import { LOST, query } from "./requests.js";
import { h, valueOf } from "./sketch.js";
import { showSlips } from "./slips.js";
import { keepAnswers, keptAnswers, reopening } from "./unfinished.js";

/** In bytes, as it is sent. The server takes no larger request. */
const LARGEST = 350_000;
const TOO_LARGE = "That list is over 350 KB. Remove the columns that are not names or IDs.";
const STATES = {
  new: "New",
  joined: "Gets an area, and keeps their password",
  enrolled: "Enrolled already",
};
/** In milliseconds: how long typing must pause before the list is read. */
const PAUSE = 250;
const TITLE = "Enrol a class";

/** The list outlasts a reload, until the dialog is closed. */
export const enrol = reopening("enrol", askForList);

async function askForList() {
  let list = "";
  /** @type {Enrolment | undefined} Of `list` as it is now. */
  let preview;
  /** @type {string | undefined} */
  let cause;
  let isSending = false;

  /** @type {(text: string, pause?: number, fault?: string) => Promise<void>} */
  async function take(text, pause = 0, fault = undefined) {
    [list, preview, cause] = [text, undefined, fault];
    keepAnswers(TITLE, { list });
    update();
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (list !== text || text.trim() === "") return;
    const isTooLarge = new Blob([JSON.stringify(text)]).size > LARGEST;
    const answer = isTooLarge ? { refusal: TOO_LARGE } : await query("preview", { list });
    if (list !== text) return;
    [preview, cause] = [answer.data, answer.data ? fault : answer.refusal ?? LOST];
    update();
  }

  /** @param {Event} event */
  async function onchange({ target }) {
    if (!(target instanceof HTMLInputElement) || !target.files?.length) return;
    const [file] = target.files;
    const read = await textOf(file);
    // Or the same file, once mended, could not be chosen again.
    target.value = "";
    await take(read.text ?? "", 0, read.fault);
  }

  async function send() {
    if (!preview?.entrants.length || isSending) return;
    isSending = true;
    const summary = preview.entrants.map(({ login, state }) => `${login} ${state}`).join();
    const { data, refusal = LOST } = await query("enrol", { list, summary });
    isSending = false;
    if (!data) return take(list, 0, refusal);
    const failed = data.leftOut.filter((line) => !preview?.leftOut.includes(line));
    dialog.close();
    if (data.slips.length + failed.length > 0) showSlips(data.slips, failed);
    await refresh();
  }

  const { dialog, update, closed } = openDialog(TITLE, "roomy enrolling", (dialog) => {
    const count = preview?.entrants.filter(({ state }) => state !== "enrolled").length ?? 0;
    const isReady = !!preview?.entrants.length;
    /** @param {Event} event */
    const oninput = (event) => take(valueOf(event), PAUSE);
    const action = count > 0 ? `Enrol ${count}` : isReady ? "Update their names" : "Enrol";
    return [
      h("h2", {}, TITLE),
      h(
        "label",
        {},
        "Type the names, or paste them from a spreadsheet with their header row",
        h("textarea", { name: "names", rows: 5, wrap: "off", value: list, oninput, ...LITERAL }),
      ),
      h(
        "label",
        {},
        "Or choose the CSV file that your school’s system exports",
        h("input", { type: "file", accept: ".csv,.tsv,.txt,text/*", onchange }),
      ),
      h("p", { role: "status" }, preview && tally(preview)),
      h("div.scroll", { tabindex: preview && 0 }, fault(cause), preview && listing(preview)),
      h(
        "footer",
        {},
        button("Cancel", () => dialog.close()),
        button(action, send, { class: "primary", "aria-disabled": `${!isReady}` }),
      ),
    ];
  });
  take(keptAnswers(TITLE)?.list ?? "");
  await closed;
  keepAnswers(TITLE, undefined);
}

/**
 * @param {File} file
 * @returns {Promise<{ text?: string, fault?: string }>}
 */
async function textOf(file) {
  if (file.size > LARGEST) return { fault: TOO_LARGE };
  try {
    return { text: new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()) };
  } catch (error) {
    const fault = error instanceof TypeError
      ? `${file.name} is not text in UTF-8. Open it in a spreadsheet, and save it as “CSV UTF-8” ` +
        "or paste the rows here."
      : `${file.name} cannot be read.`;
    return { fault };
  }
}

/** @param {Enrolment} preview */
function tally({ entrants, leftOut }) {
  const old = entrants.filter(({ state }) => state === "enrolled").length;
  return [
    `${counted(entrants.length - old, "student")} to enrol`,
    old > 0 && `${old} enrolled already`,
    leftOut.length > 0 && `${counted(leftOut.length, "row")} left out`,
  ].filter(Boolean).join(" · ");
}

/** @param {Enrolment} preview */
function listing({ entrants, leftOut }) {
  const titles = ["Student", "ID", "Logs in as", "State"];
  /** @param {Entrant} entrant */
  const line = ({ fullName, id, login, state }) =>
    h(
      "tr",
      { class: state === "enrolled" && "quiet" },
      h("th", { scope: "row" }, fullName),
      [id, login, STATES[state]].map((text) => h("td", {}, text)),
    );
  const newFirst = entrants.toSorted((a, b) =>
    +(a.state === "enrolled") - +(b.state === "enrolled")
  );
  return [
    leftOut.map((line) => warning(`Left out ${line}`)),
    entrants.length > 0 && h(
      "table.list",
      {},
      h("thead", {}, h("tr", {}, titles.map((title) => h("th", { scope: "col" }, title)))),
      h("tbody", {}, newFirst.map(line)),
    ),
  ];
}
