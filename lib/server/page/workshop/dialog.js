// @ts-check
// A modal window that is made when it opens, and goes when it closes.

/** @import { Child } from "./sketch.js" */
import { html } from "../dom.js";
import { draw } from "./sketch.js";

/**
 * @param {string} title
 * @param {string} className
 * @param {(dialog: HTMLDialogElement) => Child} content
 */
export function openDialog(title, className, content) {
  const dialog = document.body.appendChild(html("dialog", `workshop-dialog ${className}`));
  dialog.ariaLabel = title;
  const update = () => draw(dialog, content(dialog));
  update();
  dialog.showModal();
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.remove()))
  );
  return { dialog, update, closed };
}
