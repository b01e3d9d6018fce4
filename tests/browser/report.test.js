import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { PHONE, assertAccessible, onPage, pathOf, statusOf, swipe } from "./harness.js";

const SMALL = "small/report.html";
const LARGE = "large/report.html";
const ANSWERS = /RULDRDL|7 moves|closer|Solvable|States/;
const current = (page) => page.getAttribute(".sheet:not([hidden]) .current", "data-node");

test("the pages' rules produce the engine's graph, under every mix of rules", async () => {
  const source = readFileSync(new URL("../../src/pages/scripts/rules.js", import.meta.url));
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

onPage("marks a trap, and steps back from it one move at a time", SMALL, {}, async (page) => {
  await page.keyboard.type("rur");
  assert.deepEqual(await page.locator("#tilts small").allTextContents(), [
    "traps",
    "gets closer",
    "no move",
    "traps",
  ]);
  await page.click("text=Load 9");
  assert.deepEqual(
    [await current(page), await page.textContent("#played mark")],
    ["s9", "U (move 4, the trap)"],
  );
  assert.equal(await page.locator(".travelled").count(), 4);
  await page.click("#undo");
  assert.equal(await statusOf(page), "State 6: 5 moves from a win.");
  await page.keyboard.type("nz");
  assert.equal(await current(page), "s6", "Undo takes back a restart");
  await page.click("#fit");
  await page.click("[data-node=s13]");
  await page.selectOption("#speed", "Fast");
  await page.click("#solve");
  await page.waitForSelector("[data-node=won].current");
  assert.equal(await statusOf(page), "Won in 8 moves. The best is 7.");
  await page.keyboard.type("z");
  assert.match(await statusOf(page), /1 move from a win/);
});

onPage("after Solve is stopped, Undo goes back one move", SMALL, {}, async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.click("#solve");
  await page.clock.runFor(3 * 420);
  await page.click("#solve");
  await page.click("#undo");
  assert.equal(await page.textContent("#played"), "RU");
});

onPage("Undo takes back a restart, a click and Solve, but not past a new game", SMALL, {}, async (page) => {
  const played = () => page.textContent("#played");
  await page.keyboard.type("runrzz");
  assert.deepEqual([await played(), await page.getAttribute("#undo", "aria-disabled")], ["", "true"]);

  await page.keyboard.type("ru");
  await page.click("#fit");
  await page.click("[data-node=s13]");
  await page.keyboard.type("z");
  assert.equal(await played(), "RU");

  await page.keyboard.type("ru");
  const trapped = await played();
  await page.selectOption("#speed", "Fast");
  await page.click("#solve");
  await page.waitForSelector("[data-node=won].current");
  await page.keyboard.type("z");
  assert.equal(await played(), trapped);
});

onPage("the arrows still tilt after a zoom", SMALL, {}, async (page) => {
  await page.click("#zoom-in");
  await page.keyboard.press("ArrowRight");
  await page.focus("#viewport");
  for (const key of ["+", "ArrowUp", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await page.textContent("#played"), "RU");
});

/** Serves the report without its last part, so that it never finishes loading, and returns its URL. */
async function neverEnding(context) {
  const whole = readFileSync(pathOf(SMALL), "utf8");
  const server = createServer((_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.write(whole.slice(0, whole.indexOf("<noscript>")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

onPage("draws no answer while it is still loading", neverEnding, { waitUntil: "commit" }, async (page) => {
  const shown = async (address) => {
    await page.goto("about:blank");
    await page.goto(address, { waitUntil: "commit" });
    await page.waitForSelector("#dead-ends", { state: "attached" });
    assert.equal(await page.evaluate(() => document.readyState), "loading");
    return page.evaluate(() => document.body.innerText);
  };
  const address = page.url();
  assert.match(await shown(address), /RULDRDL/);
  assert.doesNotMatch(await shown(`${address}#play`), ANSWERS);
});

onPage("hiding the answers clears the game, and Solve then asks first", SMALL, {}, async (page) => {
  await page.keyboard.type("ruldrdl");
  await page.click("text=Hide the answers");
  await page.waitForSelector("#status:text('Your move.')");
  await page.keyboard.type("z");
  assert.doesNotMatch(await page.innerText("body"), ANSWERS);
  for (const [answer, button] of [
    ["dismiss", "Solve"],
    ["accept", "Stop"],
  ]) {
    page.once("dialog", (question) => question[answer]());
    await page.click("#solve");
    assert.equal(await page.textContent("#solve"), button);
  }
});

onPage("keys work after any click, and with a Korean keyboard layout", LARGE, {}, async (page) => {
  const moves = async () => parseInt(await page.textContent("#counter"));
  await page.click("[data-node=s0]");
  await page.keyboard.press("ArrowDown");
  assert.equal(await moves(), 1);
  await page.dispatchEvent("#view", "pointerdown");
  await page.focus("#view");
  await page.selectOption("#view", "Map");
  await page.keyboard.press("ArrowUp");
  assert.equal(await moves(), 2);
  await page.focus("#speed");
  await page.keyboard.type("z");
  await page.dispatchEvent("#table", "keydown", { key: "ㅋ", code: "KeyZ" });
  assert.equal(await moves(), 0);
});

onPage("a long game shows its newest move and its trap", SMALL, {}, async (page) => {
  await page.keyboard.type(`${"rl".repeat(40)}ruru${"du".repeat(40)}`);
  assert.match(await page.textContent("#counter"), /^1\d\d moves/);
  const [list, mark] = [
    await page.locator("#played").boundingBox(),
    await page.locator("mark").boundingBox(),
  ];
  assert.ok(mark.x >= list.x - 1 && mark.x + mark.width <= list.x + list.width);
  assert.ok(
    await page.$eval("#played", (list) => list.scrollLeft + list.clientWidth + 1 >= list.scrollWidth),
  );
});

onPage("keeps its zoom when resized, and enlarges the board", SMALL, {}, async (page) => {
  const widthOf = async (selector) => (await page.locator(selector).boundingBox()).width;
  for (let times = 0; times < 3; times += 1) await page.click("#zoom-in");
  const [zoomed, board] = [await widthOf(".sheet"), await widthOf("#table .floor")];
  await page.setViewportSize({ width: 1200, height: 840 });
  await page.click("#enlarge");
  assert.equal(await widthOf(".sheet"), zoomed);
  assert.ok((await widthOf("#table .floor")) > 2 * board);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Escape");
  assert.deepEqual([await widthOf("#table .floor"), await current(page)], [board, "s1"]);
});

onPage("a large report fits a phone", LARGE, PHONE, async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.ok((await page.locator("#map-heading").boundingBox()).height < 40);
});

onPage("a link to #play opens the report without the answers", SMALL, {}, async (page) => {
  await page.goto(`${page.url()}#play`);
  await page.reload();
  assert.doesNotMatch(await page.innerText("body"), ANSWERS);
  await page.click("#hint");
  assert.equal(await statusOf(page), "Try right.");
  await assertAccessible(page);
  await page.click("text=Show the analysis");
  assert.doesNotMatch(await page.innerText("body"), ANSWERS, "it asks first");
  page.once("dialog", (question) => question.accept());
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
    await page.evaluate(() => document.activeElement.blur());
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
      .locator("#player button:not([hidden]), #map button")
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
  "a large graph has its map and components, and play goes on beyond the page",
  LARGE,
  {},
  async (page) => {
    assert.match(await page.textContent("#extent"), /holds [\d,]+ of the 98,045 states/);
    await page.selectOption("#view", "Map");
    assert.equal(await current(page), "depth0_distance10");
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

onPage("numbers the board, and gives a stuck player one clue at a time", SMALL, {}, async (page) => {
  assert.equal((await page.locator("#table .coordinate").allTextContents()).join(""), "1234512345");
  const explanation = (await page.locator("#why li").allTextContents()).join(" ");
  assert.ok(await page.isHidden("#clue"));
  await page.click("text=Hide the answers");
  await page.click("#clue");
  assert.match(await page.innerText("#clues"), /^The trick is an assist[^.]*\.$/);
  while ((await page.getAttribute("#clue", "aria-disabled")) !== "true") await page.click("#clue");
  assert.equal((await page.locator("#clues li").allTextContents()).join(" "), explanation);
  assert.doesNotMatch(await page.innerText("body"), /[DLRU]{3}/);
  await assertAccessible(page);
});

onPage("explains a board, and its hints name the same events as `replay`", SMALL, {}, async (page) => {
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

onPage("finds the states of a board with stars in the atlas", "mix15/report.html", {}, async (page) => {
  assert.match(await page.textContent("#pieces"), /thin wall.*target.*star/);
  assert.match(await statusOf(page), /^The start/);
});

onPage(
  "the map is dark on a dark page, and is not said to be clickable",
  "large/report.html",
  PHONE,
  async (page) => {
    assert.equal(await page.isVisible("#clickable"), true);
    await page.selectOption("#view", "Map");
    assert.equal(await page.isVisible("#clickable"), false);
    const fills = await page.$$eval(".heat-map :is(rect, text)", (parts) =>
      parts.map((part) => getComputedStyle(part).fill),
    );
    assert.ok(fills.includes("rgb(230, 235, 240)") && !fills.includes("rgb(255, 255, 255)"));
  },
);
