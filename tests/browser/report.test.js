// Plays report pages in headless Chromium. `tests/page.rs` writes them and runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const KEYS = { D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp" };
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** Runs `body` on a page, and fails on any console error or any request beyond the page itself. */
function onPage(name, file, options, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    const url = pathToFileURL(join(process.env.PAGES, file)).href;
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url() !== url && faults.push(request.url()));
    await page.goto(url);
    await body({
      page,
      status: () => page.textContent("#status"),
      current: () => page.getAttribute("#graph .current", "id"),
      async tilt(tilts) {
        for (const tilt of tilts) await page.keyboard.press(KEYS[tilt]);
      },
    });
    assert.deepEqual(faults, []);
    await page.close();
  });
}

onPage("plays the solution by keyboard", "small.html", {}, async ({ page, status, current, tilt }) => {
  assert.equal(await current(), "s0");
  await tilt("R");
  assert.equal(await current(), "s1");
  await tilt("ULDRDL");
  assert.equal(await status(), "Won in 7 moves, which is optimal.");
  assert.equal(await current(), "won");
  assert.equal(await page.locator("#marbles use").count(), 1);
  await page.keyboard.press("r");
  assert.equal(await current(), "s0");
});

onPage("walks into a trap, loses and undoes", "small.html", {}, async ({ page, status, current, tilt }) => {
  await tilt("RUR");
  assert.deepEqual(await page.locator("#tilts small").allTextContents(), ["traps", "gets closer", "no move", "traps"]);
  await tilt("D");
  assert.match(await status(), /State 8 is a dead end/);
  await tilt("L");
  assert.equal(await current(), "lost");
  await page.keyboard.press("z");
  await page.click("#undo");
  assert.equal(await status(), "State 6: 5 moves from a win.");
});

onPage("loads a clicked node or dead end", "small.html", {}, async ({ page, status, current }) => {
  await page.click("#fit");
  await page.click("#s13");
  assert.equal(await current(), "s13");
  assert.equal(await page.textContent("#played"), "RULDRU");
  await page.click("#solve");
  await page.waitForSelector("#won.current");
  assert.equal(await status(), "Won in 8 moves. The best is 7.");
  await page.click("text=Load 9");
  assert.equal(await current(), "s9");
});

onPage("pans and zooms", "small.html", {}, async ({ page, current }) => {
  const view = async () => (await page.getAttribute("#graph", "viewBox")).split(" ").map(Number);
  const before = await view();
  await page.keyboard.press("+");
  const zoomed = await view();
  assert.ok(zoomed[2] < before[2]);
  const node = await page.locator("#s1").boundingBox();
  await page.mouse.move(node.x + 20, node.y + 20);
  await page.mouse.down();
  await page.mouse.move(node.x + 20, node.y - 80, { steps: 4 });
  await page.mouse.up();
  assert.ok((await view())[1] > zoomed[1]);
  assert.equal(await current(), "s0", "a drag is no click");
});

const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true };
onPage("fits a phone, in the dark", "small.html", phone, async ({ page, current }) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(18, 23, 29)");
  await page.tap("[data-tilt=R]");
  assert.equal(await current(), "s1");
});

onPage("holds part of a large graph, with its solution", "large.html", {}, async ({ page, status, tilt }) => {
  assert.match(await page.textContent("#extent"), /holds [\d,]+ of the 98,045 states/);
  await tilt(await page.textContent("header code"));
  assert.equal(await status(), "Won in 10 moves, which is optimal.");
});

onPage("shows an unsolvable board", "unsolvable.html", {}, async ({ page, status }) => {
  assert.match(await status(), /The start is a dead end/);
  assert.equal(await page.isVisible("#solve"), false);
});
