import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, assertAccessible, onPage, pathOf, statusOf, swipe } from "./harness.js";

const SMALL = "small/report.html";
const current = (page) => page.getAttribute(".sheet:not([hidden]) .current", "data-node");

test("the pages' rules give the engine's graph, under every mix of rules", async () => {
  const source = readFileSync(new URL("../../src/export/page/scripts/rules.js", import.meta.url));
  const rules = await import(`data:text/javascript;base64,${source.toString("base64")}`);
  for (let mix = 0; mix < 32; mix += 1) {
    const lines = (name) =>
      readFileSync(pathOf(`mix${mix}/${name}`), "utf8")
        .trim()
        .split("\n")
        .slice(1);
    const level = rules.parseLayout(lines("board.txt").join("/"));
    const positions = [level.start];
    const numbers = new Map([[rules.positionKey(level.start), 0]]);
    const moves = [];
    for (const [source, position] of positions.entries()) {
      for (const tilt of rules.TILTS) {
        const after = rules.slide(level, position, tilt);
        const key = rules.positionKey(after.position);
        if (!after.ending && !numbers.has(key)) numbers.set(key, positions.push(after.position) - 1);
        if (after.ending || numbers.get(key) !== source)
          moves.push([source, tilt, after.ending ?? numbers.get(key)]);
      }
    }
    const endings = { won: positions.length, lost: positions.length + 1 };
    assert.deepEqual(
      moves.map(([source, tilt, target]) => `${source},${tilt},${endings[target] ?? target}`),
      lines("transitions.csv").map((row) => row.replace(/,[a-z]+$/, "")),
    );
  }
});

onPage("plays the solution, and the marble rolls into the hole", SMALL, {}, async (page) => {
  assert.match(await page.textContent("#goal"), /Drop the red marble/);
  await page.click("#table");
  await page.keyboard.press("ArrowRight");
  assert.equal(await current(page), "s1");
  await page.keyboard.type("uldrd");
  const falling = await page.evaluate(() => {
    document.querySelector("[data-tilt=L]").click();
    return document.querySelectorAll("#table .falling").length;
  });
  assert.deepEqual(
    [falling, await statusOf(page), await current(page)],
    [1, "Won in 7 moves, which is optimal.", "won"],
  );
  await page.waitForSelector("#table .falling", { state: "detached" });
  await assertAccessible(page);
});

onPage("marks a trap and its way in, and undoes a jump", SMALL, {}, async (page) => {
  await page.keyboard.type("rur");
  assert.deepEqual(await page.locator("#tilts small").allTextContents(), [
    "traps",
    "gets closer",
    "no move",
    "traps",
  ]);
  await page.click("text=Load 9");
  assert.deepEqual([await current(page), await page.textContent("#played mark")], ["s9", "U (the trap)"]);
  assert.equal(await page.locator(".travelled").count(), 4);
  await page.click("#fit");
  await page.click("[data-node=s13]");
  await page.selectOption("#speed", "Fast");
  await page.click("#solve");
  await page.waitForSelector("[data-node=won].current");
  assert.equal(await statusOf(page), "Won in 8 moves. The best is 7.");
  await page.keyboard.type("zzz");
  assert.equal(await statusOf(page), "State 6: 5 moves from a win.");
});

onPage("a link opens it without the answers", SMALL, {}, async (page) => {
  await page.goto(`${page.url()}#play`);
  await page.reload();
  assert.doesNotMatch(await page.innerText("body"), /RULDRDL|7 moves|closer|Solvable|States/);
  await page.click("#hint");
  assert.equal(await statusOf(page), "Try right.");
  await assertAccessible(page);
  await page.click("text=Show the analysis");
  assert.match(await page.innerText("body"), /RULDRDL/);
});

onPage(
  "pans, zooms and finds the game again, and leaves scrolling to the page",
  SMALL,
  { viewport: { width: 900, height: 640 } },
  async (page) => {
    const isInView = async () => {
      const [node, frame] = [
        await page.locator(".current").boundingBox(),
        await page.locator("#viewport").boundingBox(),
      ];
      return node.y + node.height > frame.y && node.y < frame.y + frame.height;
    };
    for (let times = 0; times < 4; times += 1) await page.click("#zoom-in");
    assert.ok(await isInView());
    await page.mouse.move(600, 600);
    await page.mouse.down();
    await page.mouse.move(600, 20, { steps: 4 });
    await page.mouse.up();
    assert.deepEqual([await isInView(), await current(page)], [false, "s0"]);
    await page.click("#locate");
    assert.ok(await isInView());

    await page.mouse.move(600, 400);
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY >= 100);
    await page.keyboard.press("ArrowDown");
    await page.waitForFunction(() => scrollY > 120);
    const isClipped = (sections) => sections.some((section) => section.scrollWidth > section.clientWidth);
    assert.equal(await page.locator("section").evaluateAll(isClipped), false);
  },
);

onPage("on a phone, the board and the graph are on screen together", SMALL, PHONE, async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const boxes = () =>
    page
      .locator("#player button, #map button")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const before = await boxes();
  assert.ok(before.every((box) => box.height >= 44));
  assert.ok((await page.locator("#viewport").boundingBox()).y < 740 - 200);
  await swipe(page, "#table", 60, 0);
  assert.equal(await current(page), "s1");
  assert.deepEqual(await boxes(), before, "no button has shifted");
  await assertAccessible(page);
  await swipe(page, "#viewport", 0, -150);
  await page.waitForFunction(() => scrollY > 50);
});

onPage(
  "a large graph has its components, and play goes on beyond the page",
  "large/report.html",
  {},
  async (page) => {
    assert.match(await page.textContent("#extent"), /holds [\d,]+ of the 98,045 states/);
    await page.selectOption("#view", "Components");
    assert.equal(await current(page), "c0");
    await page.click("#table");
    await page.keyboard.type("DLULDLDRDLULDLURLDRUL");
    assert.match(await page.textContent("#counter"), /^21 moves/);
    assert.match(await statusOf(page), /Beyond the states on this page/);
    await page.keyboard.type(`n${await page.textContent("#solution")}`);
    assert.equal(await statusOf(page), "Won in 10 moves, which is optimal.");
  },
);

onPage("shows an unsolvable board", "unsolvable/report.html", {}, async (page) => {
  assert.match(await statusOf(page), /The start is a dead end/);
  await page.click("#solve");
  assert.equal(await statusOf(page), "This board cannot be won.");
  assert.match(await page.innerText("#why"), /Why it cannot be won.*seal.*tinted cells/s);
  assert.ok(await page.isVisible("#why svg"));
  await assertAccessible(page);
});

onPage("explains a board, and its hints name what `replay` does", SMALL, {}, async (page) => {
  assert.match(await page.innerText("#why"), /could never reach the hole.*The key is move/s);
  const solution = await page.textContent("#solution");
  const words = ["replay", pathOf("small/board.txt"), "--moves", solution];
  const frames = execFileSync(process.env.TILTGRAPH, words, { encoding: "utf8" }).toLowerCase().split("\n\n");
  const events = [];
  for (const [index, tilt] of [...solution].entries()) {
    await page.keyboard.press("h");
    const [, event] = (await statusOf(page)).split(": ");
    assert.ok(frames[index + 1].includes(event ?? ""), `${event} in ${frames[index + 1]}`);
    events.push(event);
    await page.keyboard.press(tilt);
  }
  assert.match(events.join(" "), /blue stops red at r2c1.*red and blue part.*red drops/);
});

onPage("knows the states of a board with stars", "mix15/report.html", {}, async (page) => {
  assert.match(await page.textContent("#pieces"), /thin wall.*target.*star/);
  assert.match(await statusOf(page), /^The start/);
});
