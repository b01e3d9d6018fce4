import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { PHONE, assertAccessible, downloaded, onPage, pathOf, statusOf, urlOf } from "./harness.js";

const levels = JSON.parse(readFileSync(pathOf("pack/pack.json"), "utf8"));

onPage("each of 500 levels opens to play, with its answer hidden", "pack/index.html", {}, async (page) => {
  assert.equal(await page.locator(".levels button").count(), 500);
  await page.click(".levels [data-level='400']");
  assert.doesNotMatch(await page.innerText("body"), new RegExp(`${levels[399].solution}|closer`));
  await page.keyboard.type(levels[399].solution);
  assert.match(await statusOf(page), /which is optimal/);
  await page.click("#next");
  await page.keyboard.press("h");
  const way = { D: "down", L: "left", R: "right", U: "up" }[levels[400].solution[0]];
  assert.match(await statusOf(page), new RegExp(`^Try ${way}[.:]`));
  await assertAccessible(page);
  await page.reload();
  assert.equal(await page.textContent("#level-heading"), "Level 401");
});

onPage("the pack fits a phone", "pack/index.html", PHONE, async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const last = await page.locator("#curve circle").last().boundingBox();
  assert.ok(last.x + last.width < 360, "all of the curve is in view");
  await assertAccessible(page);
});

const FEW = "few/index.html";
const few = JSON.parse(readFileSync(pathOf("few/pack.json"), "utf8"));
const marks = (page) => page.locator(".levels small").allTextContents();
const closed = (page) => page.waitForFunction(() => !document.querySelector("dialog").open && !location.hash);

onPage("remembers wins, offers the next level, and downloads the results", FEW, {}, async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.reload();
  await page.click(".levels [data-level='1']");
  await page.clock.runFor(3000);
  await page.keyboard.type("dnhdur");
  await page.keyboard.press("Enter");
  assert.equal(await page.textContent("#level-heading"), "Level 2");

  page.once("dialog", (question) => question.accept());
  await page.keyboard.press("p");
  await page.clock.runFor(1000);
  assert.match(await statusOf(page), /Solve has won/);
  await page.keyboard.type("zd");
  assert.equal(await page.isVisible("#onward"), false, "Solve made a move of this game");
  await page.goBack();
  await closed(page);

  await page.reload();
  assert.deepEqual(await marks(page), ["✓ 3 moves", "", ""]);
  const [header, ...rows] = (await downloaded(page, "#results")).split("\n");
  assert.equal(header, "level,title,solved,moves,restarts,hints,seconds,layout,losses,undos,play");
  assert.deepEqual(rows.slice(0, 2), [
    `1,"'=""Sum"", 1",true,3,1,1,3,${few[0].layout},0,0,DN?DUR`,
    `2,,false,,0,2,1,${few[1].layout},0,1,?R?DZD`,
  ]);
  await page.clock.resume();
  await page.click("text=Back to level 2");
  await page.keyboard.type("rd");
  await assertAccessible(page);
  await page.click("#close");
  await closed(page);
  assert.deepEqual(await marks(page), ["✓ 3 moves", "★ 2 moves", ""]);
});

/** Downloads the results, and returns the rows that `tiltgraph audit` makes of them for the pack `few`. */
async function audited(page, columns) {
  writeFileSync(pathOf("results.csv"), await downloaded(page, "#results"));
  const words = ["audit", pathOf("few"), "--results", pathOf("results.csv"), "--columns", columns, "--json"];
  return JSON.parse(execFileSync(process.env.TILTGRAPH, words, { encoding: "utf8" }));
}

const playOf = async (page, level) =>
  (await downloaded(page, "#results")).split("\n")[level].split(",").slice(-3).join(",");

async function closeLevel(page) {
  await page.click("#close");
  await closed(page);
}

onPage("a play with a trap, a loss and a reload is recorded and audited", FEW, {}, async (page) => {
  await page.click(".levels [data-level='3']");
  await page.keyboard.type("rurdnzlz");
  await page.reload();
  await page.keyboard.type("ruldrdl");
  await closeLevel(page);
  assert.match(await playOf(page, 3), /^1,1,RURDLZNRULDRDL$/);
  const rows = await audited(page, "solved,wrong_turn");
  assert.deepEqual(rows[2], { solved: 1, wrong_turn: "RURD" });
});

onPage("lost games are counted up to the first win", "risky/index.html", {}, async (page) => {
  await page.click(".levels [data-level='1']");
  await page.keyboard.type("rnrzdnr");
  await closeLevel(page);
  assert.equal(await playOf(page, 1), "2,1,RNRZD");
});

onPage("any play in two tabs can be audited", FEW, {}, async (page) => {
  const other = await page.context().newPage();
  let seed = 1;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  await page.clock.install();
  for (const tab of [page, other]) {
    tab.on("dialog", (question) => question.accept());
    await tab.goto(`${urlOf(FEW)}#level-3`);
    await tab.waitForSelector("#level[open]");
  }
  for (let count = 0; count < 150; count += 1) {
    const key = "dlrudlruzzznhp"[random(14)];
    await [page, page, other][random(3)].keyboard.press(key);
    if (key === "p") await page.clock.runFor(420 * random(4));
  }
  await closeLevel(page);
  assert.match(await playOf(page, 3), /^0,[1-9].{60}/, "the play is long, and has undos");
  assert.equal((await audited(page, "players"))[2].players, 1);
});

onPage("wins and links follow the board into another pack", FEW, { within: "" }, async (page) => {
  const old = { results: { [few[1].layout]: { moves: 4, restarts: 2, hints: 0, seconds: 9 } } };
  await page.evaluate((saved) => localStorage.setItem("tiltgraph pack of 1.2", saved), JSON.stringify(old));
  await page.click(".levels [data-level='1']");
  await page.keyboard.type("r");
  const link = new URL(page.url()).hash;
  await page.goto(urlOf("reordered/index.html") + link);
  assert.match(await page.textContent("#level-heading"), /^Level 3: ="Sum"/);
  await closeLevel(page);
  assert.deepEqual(await marks(page), ["", "✓ 4 moves", "★ 1 move"]);
  assert.match(await downloaded(page, "#results"), /\n2,,true,4,2,0,9,/);

  await page.goto(urlOf("pack/index.html") + link);
  assert.deepEqual([await page.isVisible("#missing"), await page.isVisible("#level")], [true, false]);
});

for (const [fault, script] of [
  ["full", "Storage.prototype.setItem = () => { throw new Error(); }"],
  ["blocked", "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"],
]) {
  onPage(`the page says that storage is ${fault}, and still exports the play`, FEW, {}, async (page) => {
    await page.click(".levels [data-level='3']");
    await page.keyboard.type("r");
    assert.equal(await page.isVisible("#level .unsaved"), false);
    await page.addInitScript(script);
    await page.reload();
    await page.keyboard.type("ruldrdl");
    assert.equal(await page.isVisible("#level .unsaved"), true);
    await closeLevel(page);
    assert.match(await playOf(page, 3), /RULDRDL$/);
  });
}

onPage("Back returns to the list, even after a direct link to a level", FEW, {}, async (page) => {
  const list = page.url();
  await page.goto("about:blank");
  await page.goto(`${list}#level-2`);
  await page.click("#next");
  await page.goBack();
  await closed(page);
  assert.equal(page.url(), list);
});

onPage("a double click presses nothing in the level that it opens", "pack/index.html", {}, async (page) => {
  await page.click(".levels [data-level='1']");
  const { x, y } = await page.locator("#hint").boundingBox();
  await page.keyboard.press("Escape");
  await closed(page);
  await page.$eval(
    ".levels button",
    (button, [x, y]) => (button.style = `position:fixed;left:${x}px;top:${y}px`),
    [x, y],
  );
  await page.mouse.dblclick(x + 10, y + 10);
  assert.equal(await statusOf(page), "Your move.");
});

onPage("the curve names its measure, has a line for 0, and responds to keys", FEW, {}, async (page) => {
  assert.match(await page.innerText("body"), /rising order of dead_ends.*states that cannot win/s);
  const heightOf = (selector, name) => page.locator(selector).first().getAttribute(name);
  assert.equal(await heightOf("#curve circle", "cy"), await heightOf("#curve > text:text-is('0')", "y"));
  await page.focus("#curve");
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#reading"), "Level 3: 3");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("#level-heading"), /^Level 3: A title/);
});

for (const [width, height] of [
  [360, 640],
  [740, 340],
]) {
  const phone = { ...PHONE, viewport: { width, height } };
  onPage(`a long title keeps the buttons in view at ${width}×${height}`, FEW, phone, async (page) => {
    await page.click(".levels [data-level='3']");
    for (const part of ["#close", "#table", "[data-tilt=D]", "#solve"]) {
      const box = await page.locator(part).boundingBox();
      assert.ok(box.y >= 0 && box.y + box.height <= height - 6 && box.height >= 44, part);
    }
    await assertAccessible(page);
    const isWhole = (text) =>
      text.scrollHeight <= text.clientHeight + 2 && text.scrollWidth <= text.clientWidth;
    for (const title of ["#level-heading", "[data-level='3'] span"])
      assert.ok(await page.$eval(title, isWhole), title);
    await page.click("#enlarge");
    await page.click("#level-heading");
    await closeLevel(page);
  });
}

onPage("an audit's page fits a phone, and prints", "audit.html", PHONE, async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertAccessible(page);
  await page.pdf({ format: "A4", path: pathOf("audit.pdf") });
  const sheets = execFileSync("pdftotext", [pathOf("audit.pdf"), "-"], { encoding: "utf8" }).split("\f");
  assert.match(sheets[0], /Findings.*Difficulty, in the order given/s);
});

onPage("cards have whole titles, and no solution on their backs", "few/cards.html", {}, async (page) => {
  await page.pdf({ format: "A4", path: pathOf("few.pdf") });
  const sheets = execFileSync("pdftotext", [pathOf("few.pdf"), "-"], { encoding: "utf8" }).split("\f");
  assert.match(sheets[0], /to\s+the\s+end/);
  assert.deepEqual([sheets[1].trim(), sheets[2].includes("solutions")], ["", true]);
});

onPage("cards print six to a sheet, on A4 and Letter either way up", "pack/cards.html", {}, async (page) => {
  for (const paper of ["A4", "Letter"].flatMap((format) => [{ format }, { format, landscape: true }])) {
    await page.pdf({ ...paper, path: pathOf("cards.pdf") });
    const sheets = execFileSync("pdftotext", [pathOf("cards.pdf"), "-"], { encoding: "utf8" }).split("\f");
    const count = (sheet, words) => sheet.split(words).length - 1;
    const cards = sheets
      .slice(0, 85)
      .map((sheet) => [count(sheet, "Tier"), count(sheet, "Drop the red"), count(sheet, "solutions")]);
    assert.deepEqual(cards, [...Array(83).fill([6, 6, 0]), [2, 2, 0], [0, 0, 1]]);
  }
});
