// The report page, which connects the player to the graph viewer.

import { dataAt, element, enable, html, onClick, pageData } from "./dom.js";
import { Player, focusBoard } from "./player.js";
import { GraphViewer } from "./viewer.js";

/** @import { Atlas, Puzzle } from "./player.js" */

const report = /** @type {Puzzle & {atlas: Atlas, clues: string[]}} */ (pageData());

/** Returns whether the answers are hidden. `report.html` makes the same test before anything is drawn. */
function isPlayOnly() {
  return location.hash === "#play";
}

const reportViewer = new GraphViewer((node) => {
  const way = report.atlas.ways[node];
  if (way !== undefined) reportPlayer.jump(way);
});

const reportPlayer = new Player(report, {
  showsAnswers: () => !isPlayOnly(),
  onChange: (trail) => reportViewer.mark(trail),
});

element("dead-ends").addEventListener("click", (event) => {
  const path = dataAt(event, "path");
  if (path === undefined) return;
  reportPlayer.jump(path);
  element("game").scrollIntoView({ block: "nearest" });
});

const clueSentences = report.clues.flatMap((point) => point.split(/(?<=\.) /));
onClick("clue", () => {
  const clues = element("clues");
  clues.append(html("li", clueSentences[clues.children.length]));
  const hasMore = clues.children.length < clueSentences.length;
  element("clue").textContent = hasMore ? "Give me another clue" : "There are no more clues";
  enable(element("clue"), hasMore);
  focusBoard();
});

element("reveal").addEventListener("click", (event) => {
  if (!confirm("Show the analysis? It gives away the solution.")) event.preventDefault();
});

addEventListener("hashchange", () => {
  // A game that was played with the answers in view could give the solution away, so it is cleared.
  if (isPlayOnly()) reportPlayer.open(report);
  else reportPlayer.show();
  focusIfPlayOnly();
});
// Once the page has loaded, the browser moves the focus to the target of `#play`. The timeout runs after
// that.
addEventListener("load", () => setTimeout(focusIfPlayOnly));

function focusIfPlayOnly() {
  if (isPlayOnly()) focusBoard();
}
