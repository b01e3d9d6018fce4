// The report page: the player and the graph, tied together.

import { dataAt, element, enable, html, onClick, pageData } from "./dom.js";
import { Player, focusBoard } from "./player.js";
import { GraphViewer } from "./viewer.js";

/** @import { Atlas, Puzzle } from "./player.js" */

const report = /** @type {Puzzle & {atlas: Atlas, clues: string[]}} */ (pageData());

/** `report.html` hides the answers by the same sign, before anything is drawn. */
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
  // A game that was played with the answers in view may be one.
  if (isPlayOnly()) reportPlayer.open(report);
  else reportPlayer.show();
  focusIfPlayOnly();
});
// The browser moves the focus to the address's target once the page has loaded.
addEventListener("load", () => setTimeout(focusIfPlayOnly));

function focusIfPlayOnly() {
  if (isPlayOnly()) focusBoard();
}
