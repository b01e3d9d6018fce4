// This test uses Puppeteer, which can drive the Firefox that users have. Playwright needs its own build.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { browserPath, startEditor, urlOf } from "./harness.js";

test("every page works in Firefox", async (context) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: browserPath("firefox-esr"),
    timeout: 120_000,
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  for (const [url, selector, words] of [
    [urlOf("small/report.html"), "#status", "7 moves from a win"],
    [`${urlOf("pack/index.html")}#level-2`, "dialog[open] #status", "Your move"],
    [await startEditor(context), "#lengthen", "moves"],
  ]) {
    await page.goto(url);
    await page.waitForFunction(
      (selector, words) => document.querySelector(selector)?.textContent.includes(words),
      {},
      selector,
      words,
    );
  }
  assert.deepEqual(faults, []);
});
