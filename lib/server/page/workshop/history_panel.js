// @ts-check
// The History panel: who built what, the checkpoints, and going back to either.

/** @import { Past, PastStep, Requests, Work } from "../../../game/workshop_protocol.ts" */
import { placesOf } from "../../../base/history_places.js";
import { pointOutTrouble } from "../banner.js";
import { hasVerb, state } from "../state.js";
import { askFor } from "./form.js";
import { addWorkshopPanel, refresh, undoButtons } from "./panel.js";
import { adder, button, counted, icon, menuOf, row, section, when } from "./parts.js";
import { query, run } from "./requests.js";
import { h } from "./sketch.js";
import { reopening } from "./unfinished.js";

const PAGE = 30;
const EVERYTHING = "The whole game";
/** @type {Record<string, string | undefined>} */
const REASONS = {
  start: "At start-up",
  hour: "Hourly",
  busy: "After much play",
  before: "Before a rewind, reset or reload",
};

/** @type {Past} */
let past = { steps: [], hasMore: false, checkpoints: [] };
let count = PAGE;
/** @type {string | undefined} The only area that is listed. */
let area;
let showsAutomatic = false;
/** @type {(() => void) | undefined} */
let reveal;

export function startHistory() {
  reveal = addWorkshopPanel({
    title: "History",
    picture: "clock",
    isOffered: () => !!state.player?.isBuilder || hasVerb("dig"),
    async load() {
      past = (await query("past", { count, area })).data ?? past;
    },
    tools: () => [h("h2", { tabindex: -1 }, "History"), undoButtons()],
    content: () => [
      area && row(h("span", {}, `Only the area ${area}.`), button("Show all", () => showHistory())),
      state.player?.isBuilder && checkpoints(),
      steps(),
    ],
  }).show;
}

/** @param {string} [only] An area's name. */
export async function showHistory(only) {
  [area, count] = [only, PAGE];
  reveal?.();
  await refresh();
  const heading = document.querySelector("#history h2");
  if (heading instanceof HTMLElement) heading.focus();
}

function checkpoints() {
  const named = past.checkpoints.filter(({ reason }) => reason === "named");
  const others = past.checkpoints.length - named.length;
  const entries = (showsAutomatic ? past.checkpoints : named).map(({ name, time, reason }) => {
    const offer = menuOf(name, [
      ["Rewind to it…", () => rewind(name, `the checkpoint ${name}`, { checkpoint: name })],
      ["Forget its name", () => run(`/uncheckpoint ${name}`), reason === "named"],
    ]);
    const label = [
      h("span", {}, REASONS[reason] ?? name),
      h("small", {}, when(time)),
      icon("more"),
    ];
    return h("li", { key: name }, button(label, offer, { "aria-haspopup": "dialog" }));
  });
  const toggle = () => {
    showsAutomatic = !showsAutomatic;
    refresh();
  };
  return section(
    "Checkpoints",
    h("ul.entries", {}, entries),
    row(
      adder("Checkpoint", () => makeCheckpoint()),
      others > 0 && button(`${showsAutomatic ? "Hide" : "Show"} ${others} automatic`, toggle),
    ),
  );
}

const makeCheckpoint = reopening("checkpoint", () =>
  askFor({
    title: "New checkpoint",
    help: "It keeps the whole game as it is now, so that you can go back to it.",
    questions: [{ id: "name", label: "Name" }],
    command: ({ name }) => `/checkpoint ${name}`,
  }));

function steps() {
  const more = () => {
    count += 3 * PAGE;
    refresh();
  };
  return section(
    "What was built",
    past.steps.length === 0 && h("p.quiet", {}, "Nothing yet."),
    h("ul.entries.steps", {}, past.steps.map(step)),
    past.hasMore && row(button("Show earlier", more)),
  );
}

/** @param {PastStep} step */
function step({ id, time, player, areas, command }) {
  const places = placesOf({ command, areas });
  const where = places.length === 1 ? ` in ${places[0]}` : "";
  const text = h(
    "span.step",
    {},
    h("code", {}, command),
    h("small", {}, `#${id} · ${when(time)} · ${player}${where}`),
  );
  const offer = menuOf(`Step ${id}`, [
    [
      "Rewind to just before it…",
      () => rewind(`before ${id}`, `just before step ${id}`, { step: id }),
    ],
    ["Rewind to just after it…", () => rewind(`#${id}`, `just after step ${id}`, { step: id + 1 })],
  ]);
  const mayRewind = state.player?.isBuilder;
  return h(
    "li",
    { key: id },
    mayRewind ? button([text, icon("more")], offer, { "aria-haspopup": "dialog" }) : text,
  );
}

/**
 * @param {string} moment As `rewind` takes it.
 * @param {string} title
 * @param {Requests["laterWork"][0]} start
 */
async function rewind(moment, title, start) {
  const [roll, { data: work }] = await Promise.all([query("roll", {}), query("laterWork", start)]);
  if (!work) return pointOutTrouble();
  const names = roll.data?.areas.map(({ name }) => name) ?? [];
  // One that has been demolished since can be rewound too.
  const areas = [...new Set([...names, ...work.flatMap((it) => it.areas)])].sort();
  const choices = [...areas, EVERYTHING];
  return askFor({
    title: `Rewind to ${title}`,
    help: "Later building and play are taken back, and the players are told. " +
      "The rewind joins the history, so it can be taken back too.",
    questions: areas.length > 0
      ? [{ id: "part", label: "What to rewind", choices, value: area }]
      : [],
    warnings: ({ part = EVERYTHING }) =>
      whoseWork(work.filter(({ areas }) => part === EVERYTHING || areas.includes(part))),
    command: ({ part = EVERYTHING }) => `/rewind ${moment}${part === EVERYTHING ? "" : ` ${part}`}`,
    action: "Rewind",
  });
}

/** @param {readonly Work[]} work */
function whoseWork(work) {
  const shares = [...Map.groupBy(work, ({ player }) => player)].map(([player, all]) =>
    `${player} (${counted(all.reduce((sum, { steps }) => sum + steps, 0), "step")})`
  );
  return shares.length > 0 ? [`This takes back building by ${shares.join(", ")}.`] : [];
}
