// @ts-check
// A click changes what is under the pointer, so a second one straight after it would act on
// something that nobody chose. That click is ignored, everywhere on the page.

/** In milliseconds: how long a double click can take, and how long it takes to see a change. */
const [DOUBLE_CLICK, REACTION] = [500, 300];
/** How far apart the two can be, in pixels. */
const REACH = { mouse: 8, finger: 24 };
const CONTROLS = "button, a, label, input, textarea, select, [role=button], .spade, [data-mention]";
/** To click these twice selects a word, or does the same harmless thing again. */
const REPEATABLE = "input:not([type=checkbox]), textarea, select, #zoom-in, #zoom-out, #latest";

/** @type {{ x: number, y: number, reach: number, control: Element | null, until: number }} */
let last = { x: 0, y: 0, reach: 0, control: null, until: 0 };
/** @type {Omit<typeof last, "until"> & { isIgnored: boolean } | undefined} */
let press;

export function startIgnoringSecondClicks() {
  const first = { capture: true };
  addEventListener("pointerdown", ({ target, clientX: x, clientY: y, pointerType, timeStamp }) => {
    const control = target instanceof Element ? target.closest(CONTROLS) : null;
    const isHarmless = control === last.control && (!control || control.matches(REPEATABLE));
    const reach = pointerType === "mouse" ? REACH.mouse : REACH.finger;
    press = { x, y, reach, control, isIgnored: !isHarmless && isSecond(x, y, timeStamp) };
  }, first);
  // It would move the focus, or open a list.
  addEventListener("mousedown", (event) => press?.isIgnored && event.preventDefault(), first);
  addEventListener("click", (event) => {
    // A key or a script makes a click with no count.
    if (!press || event.detail === 0) return;
    if (press.isIgnored) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = { ...press, until: event.timeStamp + DOUBLE_CLICK };
    press = undefined;
  }, first);
  // The focus stays in place in a list that changes, so a key that is held down does the same.
  addEventListener("keydown", (event) => {
    const isOnButton = event.target instanceof Element && event.target.matches("button, .room");
    if (!event.repeat || event.key !== "Enter" || !isOnButton) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, first);
}

/**
 * Whether a press there and then would belong to the last click.
 * @param {number} x
 * @param {number} y
 * @param {number} time
 */
export function isSecond(x, y, time) {
  return time < last.until && Math.hypot(x - last.x, y - last.y) <= last.reach;
}

/**
 * If a click has just sent a command, it lasts until the reply has been seen, however slow the link.
 * @param {Promise<unknown>} reply
 */
export async function prolongClick(reply) {
  const [click, { until }] = [last, last];
  if (performance.now() > until || until === Infinity) return;
  click.until = Infinity;
  await reply;
  click.until = Math.max(until, performance.now() + REACTION);
}
