// The lobby's files.

import addressJs from "../page/lobby/address.js" with { type: "text" };
import cardsJs from "../page/lobby/cards.js" with { type: "text" };
import choicesJs from "../page/lobby/choices.js" with { type: "text" };
import dialogsJs from "../page/lobby/dialogs.js" with { type: "text" };
import forwardJs from "../page/lobby/forward.js" with { type: "text" };
import lobbyCss from "../page/lobby/lobby.css" with { type: "text" };
import newsJs from "../page/lobby/news.js" with { type: "text" };
import shelfJs from "../page/lobby/shelf.js" with { type: "text" };
import travelJs from "../page/lobby/travel.js" with { type: "text" };
import worldsJs from "../page/lobby/worlds.js" with { type: "text" };

export const LOBBY_STYLES: Record<string, string> = { "/lobby/lobby.css": lobbyCss };

export const LOBBY_SCRIPTS: Record<string, string> = {
  "/lobby/address.js": addressJs,
  "/lobby/cards.js": cardsJs,
  "/lobby/choices.js": choicesJs,
  "/lobby/dialogs.js": dialogsJs,
  "/lobby/forward.js": forwardJs,
  "/lobby/news.js": newsJs,
  "/lobby/shelf.js": shelfJs,
  "/lobby/travel.js": travelJs,
  "/lobby/worlds.js": worldsJs,
};
