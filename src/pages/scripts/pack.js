// The pack's page. Clicking a thumbnail opens its level, and so does an address that names the level.

import { listenToCurve } from "./curve.js";
import { counted, dataAt, dialog, download, element, enable, onClick, pageData } from "./dom.js";
import { Player, focusBoard } from "./player.js";
import { Results } from "./results.js";

/** @import { Puzzle } from "./player.js" */

/** A click within this time and distance of the click that opened a level counts as a double click. */
const DOUBLE_CLICK = { milliseconds: 700, pixels: 24 };
/** The `history.state` of an open level's history entry. The entry before it is the list of levels. */
const OVER_THE_LIST = "over the list";

/** A level's heading of more than this many characters is set in smaller type. */
const LONG_HEADING = 32;

const packLevels = /** @type {(Puzzle & {number: number, title: string})[]} */ (pageData());
const packName = document.querySelector("h1")?.textContent ?? "";
const packResults = new Results(packName, () => {
  for (const notice of document.querySelectorAll(".unsaved")) notice.removeAttribute("hidden");
});
let openLevel = packLevels[0];
const packPlayer = new Player(openLevel, {
  showsAnswers: () => false,
  onChange: () => dialog("level").open && followGame(),
  onAction: (action) => packResults.record(openLevel.layout, action),
});

/** Records a win by the player, and shows the "Next level" button only after such a win. */
function followGame() {
  const moves = packPlayer.ownWin;
  if (moves !== undefined) packResults.win(openLevel.layout, moves);
  if (moves === undefined && document.activeElement === element("onward")) focusBoard();
  element("onward").hidden = moves === undefined;
  if (moves !== undefined) element("onward").focus();
}

function showResults() {
  const bests = packLevels.map((level) => packResults.of(level.layout).moves);
  for (const [index, mark] of document.querySelectorAll(".levels small").entries()) {
    const best = bests[index];
    const sign = best === packLevels[index].solution?.length ? "★" : "✓";
    mark.textContent = best === undefined ? "" : `${sign} ${counted(best, "move")}`;
  }
  const solved = bests.filter((best) => best !== undefined).length;
  if (solved > 0) element("score").textContent = `You have solved ${solved}. A star marks an optimal win.`;
  const last = packLevels.find((level) => level.layout === packResults.last);
  element("resume").hidden = !last;
  element("resume").dataset.level = String(last?.number);
  element("resume").textContent = `Back to level ${last?.number}`;
}

/** @param {number} number the level's number, counted from 1 */
function playLevel(number) {
  const level = packLevels[number - 1];
  if (!level) return;
  openLevel = level;
  const heading = `Level ${number}${level.title && `: ${level.title}`}`;
  element("level-heading").textContent = heading;
  element("level-heading").classList.toggle("long", heading.length > LONG_HEADING);
  element("missing").hidden = true;
  element("onward").textContent = number < packLevels.length ? "Next level" : "Back to the list";
  enable(element("previous"), number > 1);
  enable(element("next"), number < packLevels.length);
  if (!dialog("level").open) dialog("level").showModal();
  packPlayer.open(level);
  packResults.last = level.layout;
  focusBoard();
  // All levels use the same history entry, so that Back always returns to the list.
  if (history.state !== OVER_THE_LIST) {
    history.replaceState(null, "", location.href.split("#")[0]);
    history.pushState(OVER_THE_LIST, "");
  }
  history.replaceState(OVER_THE_LIST, "", `#level-${number}-${boardCode(level.layout)}`);
}

/**
 * Returns a short code for a board: the 32-bit FNV-1a hash of its layout. Links hold it, so it must never
 * change.
 * @param {string} layout
 */
function boardCode(layout) {
  let hash = 0x811c9dc5;
  for (const character of layout) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * Opens the level that the address names, or shows the list if it names none. `#level-7` names the seventh
 * level, and `#level-7-CODE` names the board with that code, wherever it now stands.
 */
function followAddress() {
  const [, number, code] = /^#level-(\d+)(?:-(\w+))?$/.exec(location.hash) ?? [];
  const level = code
    ? packLevels.find((level) => boardCode(level.layout) === code)
    : packLevels[Number(number) - 1];
  if (level) return playLevel(level.number);
  element("missing").hidden = number === undefined;
  dialog("level").close();
}

/** @type {MouseEvent | undefined} */
let openingClick;

/**
 * Swallows the second half of a double click on a thumbnail, which would otherwise press whatever has just
 * opened under the pointer.
 * @param {MouseEvent} event
 */
function ignoreDoubleClick(event) {
  if (!openingClick || event.detail === 0) return;
  const distance = Math.hypot(event.clientX - openingClick.clientX, event.clientY - openingClick.clientY);
  const delay = event.timeStamp - openingClick.timeStamp;
  if (delay > DOUBLE_CLICK.milliseconds || distance > DOUBLE_CLICK.pixels) return;
  event.stopPropagation();
  event.preventDefault();
}

for (const type of /** @type {const} */ (["mousedown", "click"]))
  dialog("level").addEventListener(type, ignoreDoubleClick, { capture: true });
document.addEventListener("click", (event) => {
  const number = dataAt(event, "level");
  if (number === undefined) return;
  openingClick = event;
  playLevel(Number(number));
});
listenToCurve(playLevel);
onClick("previous", () => playLevel(openLevel.number - 1));
onClick("next", () => playLevel(openLevel.number + 1));
onClick("onward", () =>
  packLevels[openLevel.number] ? playLevel(openLevel.number + 1) : dialog("level").close(),
);
onClick("close", () => dialog("level").close());
onClick("results", () => download(`${packName}-results.csv`, packResults.csv(packLevels)));
dialog("level").addEventListener("close", () => {
  packPlayer.stop();
  showResults();
  if (history.state === OVER_THE_LIST && !dialog("level").open) history.back();
});
setInterval(() => {
  if (dialog("level").open && !document.hidden) packResults.addSecond(openLevel.layout);
}, 1000);

addEventListener("hashchange", followAddress);
showResults();
followAddress();
