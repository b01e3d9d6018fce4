// What the browser tests share. `tests/cli/page.rs` writes the pages and runs the tests.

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

/** A browser named in the environment, or else on the path. */
export function browserPath(name) {
  const variable = name.split("-")[0].toUpperCase();
  return process.env[variable] ?? execFileSync("which", [name], { encoding: "utf8" }).trim();
}

let launched;
after(async () => (await launched)?.close());

let editor;

/** Starts `tiltgraph edit`, and gives its address. It ends with the test. */
export async function startEditor(context, ...words) {
  editor = spawn(process.env.TILTGRAPH, ["edit", "--no-open", "--quiet", ...words]);
  context.after(stopEditor);
  const [address] = await once(createInterface(editor.stdout), "line");
  return address;
}

export async function stopEditor() {
  if (editor.kill()) await once(editor, "exit");
}

/** Runs `body` on a page, and fails on any console error or any request beyond the page's own. */
export function onPage(name, address, { waitUntil, ...options }, body) {
  test(name, async (context) => {
    const url = typeof address === "string" ? urlOf(address) : await address(context);
    const browser = await (launched ??= chromium.launch({ executablePath: browserPath("chromium") }));
    const profile = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    context.after(() => profile.close());
    const page = await profile.newPage();
    page.setDefaultTimeout(20_000);
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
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

/** Each button on screen is what a press on its middle would hit. */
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

/** A drag with one finger, by so many pixels from the middle of an element. */
export async function swipe(page, selector, right, down) {
  const box = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const at = (share) => [
    { x: box.x + box.width / 2 + share * right, y: box.y + box.height / 2 + share * down },
  ];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1])
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  // A finger that lifts while it moves makes a fling, and the browser swallows the next tap.
  await page.waitForTimeout(200);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
