// @ts-check
// Keeps the newest reply in view from its start, unless the player is reading further up.

/** Room for the fade at the top of the transcript. */
const HEADROOM = 14;
/** Less than this below the view is only padding. */
const NEAR = 10;

export class Scroller {
  #log;
  #more;
  isFollowing = true;
  /** @type {HTMLElement | undefined} The start of the newest reply, which must not scroll away. */
  #start;
  #isDue = false;
  /** The position and size last seen, to tell the player's scrolling from a change of layout. */
  #top = 0;
  #size = "";

  /**
   * @param {HTMLElement} log
   * @param {HTMLElement} more The button that shows when there is text below the view.
   */
  constructor(log, more) {
    this.#log = log;
    this.#more = more;
    log.addEventListener("scroll", () => this.#scrolled());
    more.addEventListener("click", () => {
      if (!this.#start) return this.show(undefined);
      log.scrollTop += log.clientHeight - 4 * HEADROOM;
    });
    new ResizeObserver(() => this.#place()).observe(log);
  }

  /**
   * Scrolls to the end, but not past `start`.
   * @param {HTMLElement | undefined} start
   */
  show(start) {
    this.isFollowing = true;
    this.#start = start;
    this.grew();
  }

  /** What others do may push a reply away, once all of it has been in view. */
  release() {
    if (!this.#isDue && this.#log.clientHeight > 0 && this.#isAtEnd) this.#start = undefined;
  }

  /** Text was added. It scrolls at most once a frame, however many lines arrive. */
  grew() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#place();
    });
  }

  get #isAtEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.#log;
    return scrollHeight - scrollTop - clientHeight < NEAR;
  }

  get #sizeNow() {
    return `${this.#log.clientWidth} ${this.#log.clientHeight}`;
  }

  #scrolled() {
    const isByPlayer = this.#sizeNow === this.#size && !this.#isDue &&
      Math.abs(this.#log.scrollTop - this.#top) >= 1;
    if (!isByPlayer) return;
    this.isFollowing = this.#isAtEnd;
    if (this.isFollowing) this.#start = undefined;
    this.#note();
  }

  #place() {
    const log = this.#log;
    if (this.isFollowing) {
      const start = this.#start?.isConnected ? this.#start.offsetTop - HEADROOM : Infinity;
      log.scrollTop = Math.min(start, log.scrollHeight);
    }
    this.#note();
  }

  #note() {
    this.#top = this.#log.scrollTop;
    this.#size = this.#sizeNow;
    this.#more.hidden = this.#isAtEnd;
    // Keeping the same lines in view is for a player who reads further up.
    this.#log.style.overflowAnchor = this.isFollowing ? "none" : "auto";
  }
}
