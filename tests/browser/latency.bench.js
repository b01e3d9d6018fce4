// Measures the editor's delay from a click to the frame that shows the new verdict, figures and graph.

import { onPage, startEditor } from "./harness.js";

const EDITS = 100;
const BOARD = new URL("../../reports/traps/board.txt", import.meta.url).pathname;

/** Runs in the page. Sets `window.editTime` to a promise of the next click's delay in milliseconds. */
function timeNextEdit() {
  window.editTime = new Promise((resolve) => {
    let pressed;
    addEventListener("pointerdown", (event) => (pressed = event.timeStamp), { once: true, capture: true });
    new MutationObserver((_, observer) => {
      if (!pressed || document.body.dataset.state === "working") return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - pressed));
    }).observe(document.body, { attributeFilter: ["data-state"] });
  });
}

onPage(
  "the editor follows an edit",
  (context) => startEditor(context, BOARD),
  {},
  async (page) => {
    await page.waitForSelector("body[data-state=done]");
    await page.click("[data-tool=wall]");
    const times = [];
    for (let edit = 0; edit < EDITS; edit++) {
      // The clicks add and remove walls along row 5, which holds no piece.
      const { x, y } = await page.$eval(
        "#canvas",
        (svg, col) => new DOMPoint(col + 0.5, 5.5).matrixTransform(svg.getScreenCTM()).toJSON(),
        1 + (edit % 8),
      );
      await page.evaluate(timeNextEdit);
      await page.mouse.click(x, y);
      times.push(await page.evaluate(() => window.editTime));
      await page.waitForSelector("body[data-state=done]");
    }
    times.sort((a, b) => a - b);
    const [median, slowest] = [times[EDITS / 2], times.at(-1)].map(Math.round);
    console.log(`${EDITS} edits: the median takes ${median} ms, and the slowest ${slowest} ms`);
  },
);
