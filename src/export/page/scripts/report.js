// The report page: the player and the graph, tied together.

import { dataAt, element, pageData } from "./dom.js";
import { Player } from "./player.js";
import { GraphViewer } from "./viewer.js";

/** @import { Atlas, Puzzle } from "./player.js" */

const report = /** @type {Puzzle & {atlas: Atlas}} */ (pageData());

/** The style sheet hides the answers by the same sign, before any script has run. */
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

function followMode() {
  reportPlayer.show();
  if (isPlayOnly()) element("table").focus({ preventScroll: true });
}

addEventListener("hashchange", followMode);
// The browser moves the focus to the address's target once the page has loaded.
addEventListener("load", () => setTimeout(followMode));
