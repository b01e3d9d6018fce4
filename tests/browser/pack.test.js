import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PHONE, assertAccessible, onPage, pathOf, statusOf } from "./harness.js";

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
  await assertAccessible(page);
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
