import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PHONE, assertAccessible, downloaded, onPage, pathOf, statusOf } from "./harness.js";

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
  assert.equal(header, "level,title,solved,moves,restarts,hints,seconds");
  assert.deepEqual(rows.slice(0, 2), [`1,"'=""Sum"", 1",true,3,1,1,3`, "2,,false,,0,2,1"]);
  await page.clock.resume();
  await page.click("text=Back to level 2");
  await page.keyboard.type("rd");
  await assertAccessible(page);
  await page.click("#close");
  await closed(page);
  assert.deepEqual(await marks(page), ["✓ 3 moves", "★ 2 moves", ""]);
});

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
  });
}

onPage("cards have whole titles, and no solution on their backs", "few/cards.html", {}, async (page) => {
  await page.pdf({ format: "A4", path: pathOf("few.pdf") });
  const sheets = execFileSync("pdftotext", [pathOf("few.pdf"), "-"], { encoding: "utf8" }).split("\f");
  assert.match(sheets[0], /to\s+the\s+end/);
  assert.deepEqual([sheets[1].trim(), sheets[2].includes("solutions")], ["", true]);
});

onPage("cards print six to a sheet, on A4 and on Letter", "pack/cards.html", {}, async (page) => {
  for (const format of ["A4", "Letter"]) {
    await page.pdf({ format, path: pathOf("cards.pdf") });
    const sheets = execFileSync("pdftotext", [pathOf("cards.pdf"), "-"], { encoding: "utf8" }).split("\f");
    const count = (sheet, words) => sheet.split(words).length - 1;
    const cards = sheets
      .slice(0, 85)
      .map((sheet) => [count(sheet, "Tier"), count(sheet, "Drop the red"), count(sheet, "solutions")]);
    assert.deepEqual(cards, [...Array(83).fill([6, 6, 0]), [2, 2, 0], [0, 0, 1]]);
  }
});
