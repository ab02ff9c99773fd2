// @ts-check
// Making an offer to another player, by ticking what each side gives.

/** @import { ItemView } from "../../game/view.ts" */
import { bareName } from "../../game/words.js";
import { send } from "./commands.js";
import { button, html } from "./dom.js";
import { state } from "./state.js";
import { showTab } from "./tabs.js";

/** The command must stay within the length of a line. */
const MOST_LISTED = 100;

/**
 * The form stays open until the game has taken the offer.
 * @param {string} name
 */
export async function tradeWith(name) {
  showTab("text");
  const reply = await send(`trade with ${name}`);
  const trade = state.view?.trade;
  if (!reply || reply.refused || trade?.partner !== name) return;
  const mine = side("You give", trade.mine, trade.hasCoins);
  const theirs = side(`${name} gives`, trade.theirs, trade.hasCoins);
  const message = html("p", "wide trouble");
  message.role = "alert";
  const form = html(
    "form",
    "",
    html("h2", "", `Trade with ${name}`),
    mine.element,
    theirs.element,
    message,
    button("Cancel", "", () => dialog.close()),
    html("button", "primary", "Offer"),
  );
  const dialog = document.body.appendChild(html("dialog", "form trade", form));
  dialog.ariaLabel = `Trade with ${name}`;
  dialog.addEventListener("close", () => dialog.remove());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!mine.lot(handleOf) && !theirs.lot(handleOf)) {
      return void (message.textContent = "Choose something to trade.");
    }
    const [line, shown] = [handleOf, bareName].map((spell) =>
      `trade ${mine.lot(spell) || "nothing"} for ${theirs.lot(spell) || "nothing"} with ${name}`
    );
    const answer = await send(line, shown);
    if (answer && !answer.refused) dialog.close();
    else message.textContent = answer?.lines.join(" ") ?? "The connection is lost.";
  });
  dialog.showModal();
}

/** @param {ItemView} item */
function handleOf({ handle }) {
  return handle;
}

/**
 * @param {string} title
 * @param {readonly ItemView[]} goods
 * @param {boolean} hasCoins
 */
function side(title, goods, hasCoins) {
  const ticks = goods.slice(0, MOST_LISTED)
    .map((item) => ({ item, box: Object.assign(html("input", ""), { type: "checkbox" }) }));
  const coins = Object.assign(html("input", ""), { type: "number", min: "0", placeholder: "0" });
  const element = html(
    "fieldset",
    "",
    html("legend", "", title),
    ...ticks.map(({ item, box }) => html("label", "tick", box, bareName(item))),
    ticks.length === 0 ? html("p", "quiet", "No things to trade") : "",
    hasCoins ? html("label", "", "Coins", coins) : "",
  );
  /** @param {(item: ItemView) => string} spell */
  const lot = (spell) =>
    [
      ...ticks.filter(({ box }) => box.checked).map(({ item }) => spell(item)),
      ...coins.valueAsNumber > 0 ? [`${coins.valueAsNumber} coins`] : [],
    ].join(", ");
  return { element, lot };
}
