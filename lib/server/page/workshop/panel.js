// @ts-check
// The frame of each workshop panel, and keeping the one that shows up to date.

/** @import { Standing, Vocabulary } from "../../../game/workshop_protocol.ts" */
/** @import { Child } from "./sketch.js" */
import { html } from "../dom.js";
import { hasVerb, state, watch } from "../state.js";
import { addPanel } from "../tabs.js";
import { iconButton } from "./parts.js";
import { afterEachCommand, latest, query, run } from "./requests.js";
import { draw, h } from "./sketch.js";

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {string} picture
 * @property {() => boolean} isOffered
 * @property {() => Promise<void>} load Asks for what it shows.
 * @property {() => Child} tools What stays in view at its top.
 * @property {() => Child} content
 */

/** How soon another builder's work shows, in milliseconds. */
const REFRESH_GAP = 2000;

/** @type {Standing} */
export let standing = {};
/** @type {Vocabulary} */
export let vocabulary = {
  ...{ events: [], conditions: [], effects: [] },
  ...{ values: [], families: [], commands: [] },
};

/** @type {Map<Panel, { element: HTMLElement, tab: ReturnType<typeof addPanel> }>} */
const panels = new Map();
let refreshing = 0;

/** @param {Panel} panel */
export function addWorkshopPanel(panel) {
  const element = html("section", "workshop");
  element.id = panel.title.toLowerCase();
  element.ariaLabel = panel.title;
  const tab = addPanel(panel.title, panel.picture, element);
  panels.set(panel, { element, tab });
  tab.setAvailable(panel.isOffered());
  new IntersectionObserver(() => refresh()).observe(element);
  return tab;
}

export function startPanels() {
  afterEachCommand(refresh);
  watch(({ view, map, verbs }) => {
    for (const [{ isOffered }, { tab }] of panels) if (verbs) tab.setAvailable(isOffered());
    if ((view || map || verbs) && refreshing === 0) refresh();
  });
  setInterval(() => {
    if (!document.hidden && refreshing === 0 && showingPanels().length > 0) refresh();
  }, REFRESH_GAP);
}

/**
 * Whether to offer to build in a room, or else where the builder stands. The server decides.
 * @param {{ area?: string }} [room]
 */
export function mayBuild(room = standing) {
  if (!hasVerb("dig") || standing.isAway || standing.isFrozen) return false;
  return !!state.player?.isBuilder || room.area === standing.area;
}

function showingPanels() {
  return [...panels].filter(([, { tab }]) => tab.isShowing());
}

/** Asks again where the builder stands, and for all that shows. */
export async function refresh() {
  const showing = showingPanels();
  refreshing++;
  const room = state.view?.id;
  const [place, words] = await Promise.all([
    query("standing", {}),
    hasVerb("dig") && vocabulary.commands.length === 0 ? query("vocabulary", {}) : undefined,
    ...showing.map(([{ load }]) => load()),
  ]).finally(() => refreshing--);
  standing = place.data ?? standing;
  vocabulary = words?.data ?? vocabulary;
  redraw();
  if (room !== state.view?.id) await refresh();
}

export function redraw() {
  for (const [{ tools, content }, { element, tab }] of panels) {
    if (!tab.isShowing()) continue;
    const around = holdersOfFocus(element);
    draw(element, [h("div.tools", {}, tools()), h("div.sheet", {}, content()), lastCommand()]);
    // If the control that had the focus has gone, the keyboard carries on from where it was.
    const nearest = around.find(({ isConnected }) => isConnected);
    if (nearest && nearest !== around[0]) {
      nearest.tabIndex = -1;
      nearest.focus({ preventScroll: true });
    }
  }
  dispatchEvent(new Event("workshop-drawn"));
}

/**
 * The element that has the focus and those around it, if it is in this panel.
 * @param {HTMLElement} panel
 */
function holdersOfFocus(panel) {
  const holders = [];
  let element = document.activeElement;
  for (
    ;
    element instanceof HTMLElement && panel.contains(element);
    element = element.parentElement
  ) {
    holders.push(element);
  }
  return holders;
}

export function undoButtons() {
  return hasVerb("dig") && /** @type {const} */
    ([["undo", "Undo"], ["redo", "Redo"]]).map(([verb, label]) => {
      const step = standing[verb];
      // A button that is disabled would lose the keyboard's focus.
      return iconButton(verb, step ? `${label}: ${step}` : label, () => step && run(`/${verb}`), {
        "aria-disabled": `${!step}`,
        "data-verb": verb,
      });
    });
}

/** The transcript has told a screen reader already. */
function lastCommand() {
  const { line, reply } = latest ?? {};
  const answer = reply ? reply.lines.slice(0, 3).join(" · ") : "The connection was lost.";
  return h(
    "footer.last",
    { class: line && (!reply || reply.refused) && "refused" },
    line ? [h("code", {}, line), h("span", {}, answer)] : h("span", {}, "Each command shows here."),
  );
}
