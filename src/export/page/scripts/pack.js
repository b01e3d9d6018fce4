// The pack's page: each thumbnail opens its level, and `#level-7` in the address opens that one.

import { dataAt, dialog, element, enable, onClick, pageData } from "./dom.js";
import { Player } from "./player.js";

/** @import { Puzzle } from "./player.js" */

const packLevels = /** @type {(Puzzle & {number: number, tier: number, title: string})[]} */ (pageData());
const packPlayer = new Player(packLevels[0], { showsAnswers: () => false });
let openNumber = 1;

/** @param {number} number from 1 */
function openLevel(number) {
  const level = packLevels[number - 1];
  if (!level) return;
  openNumber = number;
  element("level-heading").textContent = `Level ${number}${level.title && `: ${level.title}`}`;
  enable(element("previous"), number > 1);
  enable(element("next"), number < packLevels.length);
  packPlayer.open(level);
  if (!dialog("level").open) dialog("level").showModal();
  element("table").focus();
  history.replaceState(null, "", `#level-${number}`);
}

document.addEventListener("click", (event) => openLevel(Number(dataAt(event, "level"))));
onClick("previous", () => openLevel(openNumber - 1));
onClick("next", () => openLevel(openNumber + 1));
onClick("close", () => dialog("level").close());
dialog("level").addEventListener("close", () => {
  packPlayer.stop();
  history.replaceState(null, "", location.href.split("#")[0]);
});

function followAddress() {
  openLevel(Number(location.hash.replace("#level-", "")));
}

addEventListener("hashchange", followAddress);
followAddress();
