// Helpers for the browser tests. `tests/cli/page.rs` writes the pages and runs the tests.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = {
  viewport: { width: 360, height: 740 },
  colorScheme: "dark",
  hasTouch: true,
  isMobile: true,
};

export const pathOf = (file) => join(process.env.PAGES, file);
export const urlOf = (file) => pathToFileURL(pathOf(file)).href;

/** Returns the path of the browser `name`, from a variable such as `FIREFOX` or else from the `PATH`. */
export function browserPath(name) {
  const variable = name.split("-")[0].toUpperCase();
  return process.env[variable] ?? execFileSync("which", [name], { encoding: "utf8" }).trim();
}

let launched;
after(async () => (await launched)?.close());

let editor;

/** Starts `tiltgraph edit` with the arguments `words`, and returns its URL. It stops when the test ends. */
export async function startEditor(context, ...words) {
  editor = spawn(process.env.TILTGRAPH, ["edit", "--no-open", "--quiet", ...words]);
  context.after(stopEditor);
  const [address] = await once(createInterface(editor.stdout), "line");
  return address;
}

export async function stopEditor() {
  if (editor.kill()) await once(editor, "exit");
}

/**
 * Defines a test that opens a page in Chromium and runs `body` on it. `address` is the page's file, or a
 * function that returns its URL. The test fails on any console error, uncaught exception, or request outside
 * that URL, or outside the folder `within` if that is given.
 */
export function onPage(name, address, { waitUntil, within, ...options }, body) {
  test(name, async (context) => {
    const url = typeof address === "string" ? urlOf(address) : await address(context);
    const browser = await (launched ??= chromium.launch({ executablePath: browserPath("chromium") }));
    const profile = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    context.after(() => profile.close());
    const page = await profile.newPage();
    page.setDefaultTimeout(20_000);
    const faults = [];
    const allowed = within === undefined ? url : urlOf(within);
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(allowed) || faults.push(request.url()));
    await page.goto(url, { waitUntil });
    await body(page, context);
    assert.deepEqual(faults, []);
  });
}

export const statusOf = (page) => page.textContent("#status");

export async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path(), "utf8");
}

/** Asserts that a click on the centre of each visible button of the player would hit that button. */
async function assertNoButtonIsCovered(page) {
  const covered = await page.$$eval("#player button", (buttons) =>
    buttons
      .filter((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const hit = width > 0 && document.elementFromPoint(x + width / 2, y + height / 2);
        return hit && !button.contains(hit);
      })
      .map((button) => button.textContent),
  );
  assert.deepEqual(covered, []);
}

export async function assertAccessible(page) {
  await assertNoButtonIsCovered(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/** Drags one finger by `right` and `down` pixels from the centre of the element that `selector` matches. */
export async function swipe(page, selector, right, down) {
  const box = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const at = (share) => [
    { x: box.x + box.width / 2 + share * right, y: box.y + box.height / 2 + share * down },
  ];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1])
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  // Pause before lifting the finger. Otherwise the browser sees a fling, and swallows the next tap.
  await page.waitForTimeout(200);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
