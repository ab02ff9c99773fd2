// @ts-check
// Pans and zooms the map, by mouse, wheel or fingers. It follows the player until they move it,
// and again when they walk.

import { find } from "./dom.js";
import { PHONE } from "./tabs.js";

/** @typedef {{ x: number, y: number }} Point */

const DRAG_STARTS = 6;
const [LEAST_SCALE, GREATEST_SCALE] = [0.2, 2.5];
/** From the centre of an outermost room to the edge of the view. It clears the zoom buttons. */
const MARGIN = { x: 150, y: 90 };

const map = find("map", SVGSVGElement);
const lens = find("camera", SVGGElement);

export class Camera {
  #home = { x: 0, y: 0 };
  /** @type {readonly Point[]} */
  #rooms = [];
  /** @type {Point | undefined} Where the player has moved the map to. */
  #held;
  /** @type {number | undefined} */
  #chosenScale;
  /** @type {Map<number, Point>} Where each finger or the mouse is, while it is down. */
  #pointers = new Map();
  #dragged = 0;

  constructor() {
    find("zoom-in", HTMLElement).addEventListener("click", () => this.zoom(1.25));
    find("zoom-out", HTMLElement).addEventListener("click", () => this.zoom(0.8));
    find("recentre", HTMLElement).addEventListener("click", () => this.aim(undefined));
    map.addEventListener("wheel", (event) => {
      event.preventDefault();
      const at = { x: event.clientX, y: event.clientY };
      this.#carry(at, at, event.deltaY < 0 ? 1.1 : 1 / 1.1);
    }, { passive: false });
    map.addEventListener("pointerdown", (event) => {
      // Another script may take a drag for itself.
      if (event.defaultPrevented || event.button !== 0) return;
      if (this.#pointers.size === 0) this.#dragged = 0;
      this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    addEventListener("pointermove", (event) => this.#move(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(end, ({ pointerId }) => {
        this.#pointers.delete(pointerId);
        if (this.#pointers.size === 0) map.classList.remove("dragging");
      });
    }
    // The click that ends a drag is not meant for the room under it.
    map.addEventListener("click", (event) => {
      if (this.#dragged > DRAG_STARTS) event.stopPropagation();
      this.#dragged = 0;
    }, { capture: true });
    new ResizeObserver(() => {
      this.aim(this.#held);
      // A new size is no reason to glide.
      for (const glide of lens.getAnimations()) glide.finish();
    }).observe(find("atlas", HTMLElement));
  }

  /**
   * @param {Point} here
   * @param {readonly Point[]} rooms
   */
  follow({ x, y }, rooms) {
    const hasMoved = x !== this.#home.x || y !== this.#home.y;
    this.#home = { x, y };
    this.#rooms = rooms;
    this.aim(hasMoved ? undefined : this.#held);
  }

  /**
   * Centres on a room, unless it is well in view.
   * @param {Point} room
   */
  reveal(room) {
    const centre = this.#centre;
    const isOut = (/** @type {"x" | "y"} */ axis) =>
      Math.abs(room[axis] - centre[axis]) > this.#reach(axis) + MARGIN[axis] / 5;
    if (isOut("x") || isOut("y")) this.aim(room);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#rescale(factor);
    this.aim(this.#held);
  }

  /** @param {Point | undefined} centre Or nothing, to follow the player. */
  aim(centre) {
    this.#held = centre;
    const { width, height } = map.getBoundingClientRect();
    const { x, y } = this.#centre;
    const scale = this.#scale;
    lens.style.transform = `translate(${width / 2 - x * scale}px, ${
      height / 2 - y * scale
    }px) scale(${scale})`;
  }

  /** On a phone, a room starts out large enough for a finger. */
  get #scale() {
    return this.#chosenScale ?? (PHONE.matches ? 1 : 0.9);
  }

  get #centre() {
    return this.#held ?? { x: this.#frame("x"), y: this.#frame("y") };
  }

  /** @param {number} factor */
  #rescale(factor) {
    this.#chosenScale = Math.max(LEAST_SCALE, Math.min(GREATEST_SCALE, this.#scale * factor));
  }

  /**
   * How far from the centre a room may be and still be well in view.
   * @param {"x" | "y"} axis
   */
  #reach(axis) {
    const { width, height } = map.getBoundingClientRect();
    return Math.max(0, (axis === "x" ? width : height) / 2 / this.#scale - MARGIN[axis]);
  }

  /**
   * As near to the player as shows no more empty space than it must.
   * @param {"x" | "y"} axis
   */
  #frame(axis) {
    const spots = [this.#home, ...this.#rooms].map((room) => room[axis]);
    const reach = this.#reach(axis);
    const [least, most] = [Math.min(...spots) + reach, Math.max(...spots) - reach];
    return least > most ? (least + most) / 2 : Math.max(least, Math.min(most, this.#home[axis]));
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX: x, clientY: y }) {
    const from = this.#pointers.get(pointerId);
    if (!from) return;
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    this.#dragged = Math.max(this.#dragged, other ? Infinity : distance(from, { x, y }));
    if (this.#dragged <= DRAG_STARTS) return;
    map.classList.add("dragging");
    this.#pointers.set(pointerId, { x, y });
    if (!other) return this.#carry(from, { x, y }, 1);
    const spread = distance({ x, y }, other) / (distance(from, other) || 1);
    this.#carry(midway(from, other), midway({ x, y }, other), spread);
  }

  /**
   * Zooms by `factor`, and brings what was at one point of the screen to another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  #carry(from, to, factor) {
    const { left, top, width, height } = map.getBoundingClientRect();
    const middle = { x: left + width / 2, y: top + height / 2 };
    const [centre, before] = [this.#centre, this.#scale];
    this.#rescale(factor);
    const along = (/** @type {"x" | "y"} */ axis) =>
      centre[axis] + (from[axis] - middle[axis]) / before - (to[axis] - middle[axis]) / this.#scale;
    this.aim({ x: along("x"), y: along("y") });
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function midway(a, b) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
