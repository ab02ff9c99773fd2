// @ts-check
// The Class panel, for Builder: each area's state, enrolling, and moderation.

/** @import { AreaState, Person, Roll } from "../../../game/workshop_protocol.ts" */
import { download } from "../dom.js";
import { ask } from "../link.js";
import { hasVerb, state } from "../state.js";
import { openDialog } from "./dialog.js";
import { askFor } from "./form.js";
import { showHistory } from "./history_panel.js";
import { addWorkshopPanel } from "./panel.js";
import { adder, button, counted, icon, iconButton, menuOf, row, section, when } from "./parts.js";
import { query, run } from "./requests.js";
import { select } from "./selection.js";
import { h } from "./sketch.js";
import { downloadFile, reset } from "./test_panel.js";

/** @type {Roll} */
let roll = { areas: [], people: [], isPrivate: false };

export function startClass() {
  addWorkshopPanel({
    title: "Class",
    picture: "people",
    isOffered: () => !!state.player?.isBuilder,
    async load() {
      roll = (await query("roll", {})).data ?? roll;
    },
    tools: () => [
      h("h2", {}, "Class"),
      hasVerb("area") && button("Enrol…", enrol, { class: "primary" }),
    ],
    content: () => [hasVerb("area") && areas(), people()],
  });
}

function areas() {
  const forAll = menuOf("All areas", [
    ["Freeze all", () => run("/freeze all")],
    ["Unfreeze all", () => run("/unfreeze all")],
    ["Set every quota…", () => setQuota("all", roll.areas[0].quota)],
  ]);
  return section(
    "Areas",
    roll.areas.length === 0 &&
      h("p.quiet", {}, "Enrol a class, and each gets an area to build in."),
    roll.areas.map(card),
    row(
      adder("Area", makeArea),
      roll.areas.length > 0 && button("All areas…", forAll, { "aria-haspopup": "dialog" }),
    ),
  );
}

/** @param {AreaState} area */
function card(area) {
  const { name, builders, counts, warnings, finishers, lastChange, isFrozen, isOpen } = area;
  const visit = async () => (await run(`/visit ${name}`))?.refused || select("world");
  const offer = menuOf(`The area ${name}`, [
    ["Visit", visit],
    [isFrozen ? "Unfreeze" : "Freeze", () => run(`/${isFrozen ? "un" : ""}freeze ${name}`)],
    ["Reset play…", () => reset(name)],
    ["History and rewind", () => showHistory(name)],
    ["Download", () => downloadFile(name)],
    ["Add a builder…", () => changeBuilders("grant", name, roll.people.map((it) => it.name))],
    ["Remove a builder…", () => changeBuilders("revoke", name, builders), builders.length > 0],
    ["Set its quota…", () => setQuota(name, area.quota)],
    [isOpen ? "Seal" : "Let things in and out", () => run(`/${isOpen ? "" : "un"}seal ${name}`)],
    ["Demolish…", () => demolish(name)],
  ]);
  const sizes = [
    counted(counts.rooms, "room"),
    counted(counts.items, "thing"),
    counted(counts.rules, "rule"),
    area.size > area.quota / 2 && `${Math.round(100 * area.size / area.quota)}% of its quota`,
  ];
  return h(
    "article.card",
    { key: name, "aria-label": name },
    h(
      "h4",
      {},
      name,
      isFrozen && h("span.tag", {}, "frozen"),
      isOpen && h("span.tag", {}, "unsealed"),
      warnings > 0 && h("span.tag.caution", {}, counted(warnings, "warning")),
    ),
    iconButton("more", `Manage ${name}`, offer, { "aria-haspopup": "dialog" }),
    h("p", {}, `${builders.join(", ") || "Builder"} · ${sizes.filter(Boolean).join(", ")}`),
    lastChange && h("small", {}, `Changed ${when(lastChange.time)} by ${lastChange.player}`),
    finishers.length > 0 && h("small", {}, `Finished by ${finishers.join(", ")}`),
  );
}

async function enrol() {
  const made = await askFor({
    title: "Enrol a class",
    help: "Type the names, or paste them from a spreadsheet. Each gets a password and an area.",
    questions: [{ id: "names", label: "Names, one on each line", takes: "prose" }],
    command: ({ names }) => ["/enrol", ...rowsOf(names), "end"].join("\n"),
    async send({ names }) {
      const opening = await run("/enrol");
      if (!opening || opening.refused) return opening;
      for (const row of rowsOf(names)) ask(row);
      return run("end");
    },
    action: "Enrol",
  });
  if (!made) return;
  const text = made.reply.lines.join("\n");
  openDialog("Passwords", "form", (dialog) =>
    h(
      "form",
      { method: "dialog" },
      h("h2", {}, "Enrolled"),
      h("p.wide", {}, "Keep these passwords now. The server cannot show them again."),
      h("pre.wide", { tabindex: 0 }, text),
      button("Download", () => download("passwords.txt", `${text}\n`)),
      button("Done", () => dialog.close(), { class: "primary" }),
    ));
}

/**
 * A name that is one of the words that end a list is quoted, or the rest would run as commands.
 * @param {string} list
 */
function rowsOf(list) {
  return list.split("\n").map((row) => /^\W*(?:end|cancel|quit)\W*$/i.test(row) ? `"${row}"` : row);
}

function makeArea() {
  return askFor({
    title: "New area",
    help: "It starts as one room, joined to the room where you stand.",
    questions: [
      { id: "name", label: "Name", takes: "word" },
      { id: "builder", label: "Builder", takes: "word", isOptional: true },
    ],
    command: ({ name, builder }) => `/area ${name}${builder && ` for ${builder}`}`,
  });
}

/**
 * @param {"grant" | "revoke"} verb
 * @param {string} area
 * @param {readonly string[]} suggestions
 */
function changeBuilders(verb, area, suggestions) {
  const action = verb === "grant" ? "Add" : "Remove";
  return askFor({
    title: `${action} a builder of ${area}`,
    questions: [{ id: "name", label: "Player", takes: "word", suggestions }],
    command: ({ name }) => `/${verb} ${area} ${name}`,
    action,
  });
}

/**
 * @param {string} area
 * @param {number} quota
 */
function setQuota(area, quota) {
  return askFor({
    title: `Quota of ${area}`,
    help: "The most rooms, exits, things, values and rules that its builders can make.",
    questions: [{ id: "quota", label: "Quota", takes: "word", value: `${quota}` }],
    command: ({ quota }) => `/quota ${area} ${quota}`,
    action: "Set",
  });
}

/** @param {string} area */
function demolish(area) {
  const help = "The area and all that is in it are removed. Undo brings them back.";
  const command = () => `/demolish ${area}`;
  return askFor({ title: `Demolish ${area}`, help, questions: [], command, action: "Demolish" });
}

function people() {
  const admit = () => run(`/admit ${roll.isPrivate ? "anyone" : "enrolled"}`);
  return section(
    "Players",
    roll.people.length === 0 && h("p.quiet", {}, "Nobody has joined yet."),
    h("ul.entries", {}, roll.people.map(person)),
    hasVerb("admit") && h(
      "div.setting",
      {},
      h(
        "label",
        {},
        h("input", { type: "checkbox", checked: roll.isPrivate, onchange: admit }),
        h("b", {}, "Enrolled players only"),
        h("small", {}, "Nobody else can log in."),
      ),
    ),
  );
}

/** @param {Person} person */
function person({ name, isConnected, isMuted, isBanned, hasPassword }) {
  /** @type {(verb: string, action: string, label: string, isOptional: boolean) => () => void} */
  const withText = (verb, action, label, isOptional) => () =>
    askFor({
      title: `${action} ${name}`,
      questions: [{ id: "text", label, isOptional }],
      command: ({ text }) => `${verb} ${name} ${text}`.trim(),
      action,
    });
  const offer = menuOf(name, [
    ["Leave a note…", withText("/note", "Write to", "Note", false), hasVerb("note")],
    ["Watch", () => run(`/watch ${name}`), isConnected && hasVerb("watch")],
    ["Stop watching", () => run("/unwatch"), isConnected && hasVerb("unwatch")],
    ["Mute…", withText("mute", "Mute", "Reason", true), !isMuted],
    ["Unmute", () => run(`unmute ${name}`), isMuted],
    ["Kick…", withText("kick", "Kick", "Reason", true), isConnected],
    ["Ban…", withText("ban", "Ban", "Reason", true), !isBanned],
    ["Unban", () => run(`unban ${name}`), isBanned],
    ["Clear the password", () => run(`unpassword ${name}`), hasPassword],
  ]);
  const label = [
    h("span", {}, name),
    h("small", {}, isConnected ? "connected" : "away"),
    isMuted && h("span.tag.caution", {}, "muted"),
    isBanned && h("span.tag.caution", {}, "banned"),
    icon("more"),
  ];
  return h("li", { key: name }, button(label, offer, { "aria-haspopup": "dialog" }));
}
