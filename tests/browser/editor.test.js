import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import {
  PHONE,
  assertAccessible,
  downloaded,
  onPage,
  pathOf,
  startEditor,
  statusOf,
  stopEditor,
  swipe,
} from "./harness.js";

const FILE = pathOf("levels.txt");
const PACK =
  "First\n4 6\n######\n#R...#\n#..O.#\n######\n\nSecond\n#######/#.##..#/#.....#/#R#...#/##..O.#/#B..###/#######\n";

function withPack(context) {
  writeFileSync(FILE, PACK);
  return startEditor(context, FILE);
}

async function verdict(page) {
  await page.waitForSelector("body[data-state=done]");
  return page.textContent("#verdict");
}

/** Returns the screen position of the centre of the cell at `row` and `col`, which may be fractions. */
function pointAt(page, row, col) {
  return page.$eval(
    "#canvas",
    (svg, point) => new DOMPoint(...point).matrixTransform(svg.getScreenCTM()).toJSON(),
    [col + 0.5, row + 0.5],
  );
}

async function stroke(page, tool, ...cells) {
  await page.click(`[data-tool=${tool}]`);
  for (const [index, cell] of cells.entries()) {
    const { x, y } = await pointAt(page, ...cell);
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

const boardOf = (page) => downloaded(page, "#downloads [data-download=board]");

onPage("paints, drags, undoes and saves one level of a pack", withPack, {}, async (page) => {
  assert.equal(await verdict(page), "Solvable in 2 moves");
  await stroke(page, "wall", [2, 1], [2, 2]);
  assert.equal(await verdict(page), "Solvable in 3 moves");
  await stroke(page, "move", [2, 3], [2, 4]);
  await stroke(page, "thin-wall", [1, 2.45]);
  assert.equal(await verdict(page), "Unsolvable");
  await page.keyboard.press("Control+z");
  assert.equal(await verdict(page), "Solvable in 2 moves");
  await page.click("#redo-edit");
  await page.reload();
  assert.equal(await verdict(page), "Unsolvable", "unsaved work survives a reload");
  await assertAccessible(page);

  await page.click("#save");
  await page.waitForSelector("#save:text('Saved')");
  assert.equal(
    readFileSync(FILE, "utf8"),
    PACK.replace("#..O.#\n######", "###.O#\n######\nthin walls: r1c2-r1c3"),
  );
});

onPage("can be used with the keyboard alone", withPack, {}, async (page) => {
  await verdict(page);
  await page.focus("#canvas");
  for (const key of "1 Space ArrowDown Space Shift+ArrowRight ArrowRight 9 Space ArrowRight Delete 7 Enter".split(
    " ",
  ))
    await page.keyboard.press(key);
  assert.equal(
    await boardOf(page),
    "4 6\n######\n#....#\n#R...#\n######\nthin walls: r2c1-r2c2\nred targets: r2c3\nstars: r2c2\n",
  );
  await page.fill("#cols", "5");
  await page.keyboard.press("Enter");
  assert.match(await boardOf(page), /^4 5\n#####\n#...#\n#R..#\n#####\nthin walls: r2c1-r2c2\n/);
});

onPage("shows what each cell would do, and applies the best edit", withPack, {}, async (page) => {
  await verdict(page);
  await page.click("#next");
  assert.equal(await verdict(page), "Solvable in 7 moves");
  assert.equal(await page.locator(".effect").count(), 23, "every inner cell but the hole and the red marble");
  await page.click("#repair");
  await verdict(page);
  assert.match(await page.textContent("#figures"), /Dead ends0 /);
  const promised = (await page.textContent("#lengthen small")).split(": ")[1];
  await page.click("#lengthen");
  assert.equal(await verdict(page), `Solvable in ${promised}`);

  await page.click("#mode-play");
  await page.keyboard.type(await page.textContent("#solution"));
  assert.match(await statusOf(page), /which is optimal/);
  await assertAccessible(page);
  assert.match(await downloaded(page, "[data-download=picture]"), /^<svg/);
  assert.match(await downloaded(page, "[data-download=report]"), new RegExp(`Solvable in ${promised}`));
});

onPage(
  "keeps working on unfinished, damaged and huge boards",
  (context) => startEditor(context),
  {},
  async (page) => {
    const paste = async (text) => {
      await page.fill("#pasted", text);
      await page.click("#use-pasted");
    };
    await verdict(page);
    await page.click("#clear");
    assert.deepEqual(
      [await verdict(page), await page.textContent("#remark")],
      ["Not finished", "The board has no hole, target or star."],
    );
    await page.click("#open-paste");
    await paste("R.?\n..O");
    await page.waitForSelector("#paste-error:text('unknown symbol')");
    await paste(readFileSync(new URL("../../benches/boards/crowded.txt", import.meta.url), "utf8"));
    await page.click("#mode-play");
    assert.ok((await page.locator("#table .pieces > *").count()) > 9, "Play shows the new board at once");
    await page.waitForSelector("#verdict:text('Too large')");
    await page.click("#mode-edit");
    assert.equal(await page.textContent("#lengthen small"), "too many edits to try");
    assert.ok(await page.$eval("#outcome", (line) => line.scrollHeight <= line.clientHeight + 1));
    await page.click("#open-paste");
    await paste('rows = ["R.", "#O"]\nstars = r1c2');
    await page.waitForSelector("#notice-text:text('Check line 2: this names a list')");
    await page.waitForSelector("#verdict:text('Solvable in 2 moves')");
  },
);

const levelOf = (page) => page.textContent("#levels option:checked");
const FIRST_WITH_A_WALL = PACK.replace("#..O.#", "##.O.#");

async function saved(page) {
  await page.click("#save");
  await page.waitForSelector("#save:text('Saved')");
  return readFileSync(FILE, "utf8");
}

onPage("a draft follows its level through changes to the file", withPack, {}, async (page) => {
  await verdict(page);
  await stroke(page, "wall", [2, 1]);
  writeFileSync(FILE, `New\nR.O/...\n\n${PACK}`);
  for (const reload of [1, 2]) {
    await page.reload();
    await verdict(page);
    assert.equal(await levelOf(page), "• 2 of 3: First", `after reload ${reload}`);
  }
  writeFileSync(FILE, PACK.replace("First", "Renamed"));
  assert.equal(await saved(page), FIRST_WITH_A_WALL.replace("First", "Renamed"));
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

onPage("a draft whose level has changed is kept, and replaces nothing", withPack, PHONE, async (page) => {
  await verdict(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await swipe(page, "#canvas", 0, -30);
  const changed = PACK.replace("#R...#", "#R..B#");
  writeFileSync(FILE, changed);
  await page.evaluate(() => window.scrollTo(0, 2000));
  await page.keyboard.press("Control+s");
  await page.waitForSelector("#notice:has-text('has changed')");
  const { y, height } = await page.locator("#notice").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height, "the notice is in view");
  assert.deepEqual([await levelOf(page), readFileSync(FILE, "utf8")], ["• Not in the file: First", changed]);
  const board = await downloaded(page, "#rescue");
  assert.match(board, /#R(#\.|\.#)\.#/);
  await page.click("#dismiss");
  await assertAccessible(page);
  await page.click("#save");
  await page.click("text=Add mine as a new level");
  await page.waitForSelector("#save:text('Saved')");
  assert.equal(
    readFileSync(FILE, "utf8"),
    `${changed}\nFirst\n${board.split("\n").slice(1, -1).join("/")}\n`,
  );
});

onPage("drafts survive a closed tab and a restart, until discarded", withPack, {}, async (page, context) => {
  await verdict(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await verdict(other);
  await stroke(other, "wall", [2, 2]);
  await stroke(page, "wall", [2, 1]);
  await other.click("#next");
  const [warning] = await Promise.all([other.waitForEvent("dialog"), other.close({ runBeforeUnload: true })]);
  assert.equal(warning.type(), "beforeunload");
  await warning.accept();

  await verdict(page);
  await stopEditor();
  const restarted = await page.context().newPage();
  await restarted.goto(await startEditor(context, FILE));
  await verdict(restarted);
  const labels = () => restarted.locator("#levels option").allTextContents();
  assert.deepEqual(await labels(), ["• 1 of 2: First", "2 of 2: Second", "• Another draft of 1: First"]);
  assert.equal(await saved(restarted), FIRST_WITH_A_WALL);
  await restarted.selectOption("#levels", { index: 2 });
  await restarted.click("#discard");
  await restarted.reload();
  await verdict(restarted);
  assert.deepEqual(await labels(), ["1 of 2: First", "2 of 2: Second"]);
});

onPage("a marble that is picked up is not carried into the next level", withPack, {}, async (page) => {
  await verdict(page);
  await page.focus("#canvas");
  for (const key of ["1", "Space"]) await page.keyboard.press(key);
  await page.click("#next");
  await page.focus("#canvas");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await verdict(page), await levelOf(page)], ["Solvable in 7 moves", "2 of 2: Second"]);
});

onPage("Ctrl-Z in play takes back a tilt, but never an edit", withPack, {}, async (page) => {
  await verdict(page);
  await stroke(page, "wall", [2, 1]);
  await verdict(page);
  await page.click("#mode-play");
  const atStart = await page.textContent("#record");
  await page.keyboard.press("R");
  assert.notEqual(await page.textContent("#record"), atStart);
  for (const key of ["Control+z", "Control+z"]) await page.keyboard.press(key);
  assert.equal(await page.textContent("#record"), atStart);
  assert.equal(await saved(page), FIRST_WITH_A_WALL);
});

onPage(
  "a level that cannot be saved says so at once, and the notice does not shift the board",
  (context) => {
    writeFileSync(FILE, "R... <- red\n..O.\n");
    return startEditor(context, FILE);
  },
  {},
  async (page) => {
    await verdict(page);
    assert.match(await page.textContent("#notice"), /cannot be saved here/);
    await assertAccessible(page);
    const before = await page.locator("#canvas").boundingBox();
    await stroke(page, "wall", [1, 2], [1.1, 2.1]);
    assert.equal(await boardOf(page), "4 6\n######\n#R#..#\n#..O.#\n######\n");
    await page.evaluate(() => window.scrollTo(0, 0));
    assert.deepEqual(await page.locator("#canvas").boundingBox(), before);
  },
);

/**
 * Clicks `button`, answers its dialog with `answer` unless that is null, and waits until the open level's
 * entry in the list reads `label`.
 */
async function arrange(page, button, answer, label) {
  if (answer !== null) page.once("dialog", (question) => question.accept(answer));
  await page.click(button);
  await page.waitForFunction(
    (label) => document.querySelector("#levels option:checked").textContent === label,
    label,
  );
}

onPage("adds, duplicates, renames, moves and deletes levels", withPack, {}, async (page) => {
  const act = (...words) => arrange(page, ...words);
  await verdict(page);
  await stroke(page, "wall", [2, 1]);
  await act("#duplicate", null, "• 2 of 3: First (copy)");
  await act("#rename", "Third", "• 2 of 3: Third");
  await act("#move", "3", "• 3 of 3: Third");
  await act("#add", null, "4 of 4");
  const [first] = PACK.split("\n\n");
  const added = "4 6\n######\n#R...#\n#...O#\n######\n";
  assert.equal(readFileSync(FILE, "utf8"), `${PACK}\n${first.replace("First", "Third")}\n\n${added}`);
  await act("#delete", "", "• 3 of 3: Third");
  await page.click("#discard");
  await act("#delete", "", "2 of 2: Second");
  assert.equal(readFileSync(FILE, "utf8"), PACK);
  await page.reload();
  await page.selectOption("#levels", "• 1 of 2: First");
  assert.equal(await saved(page), FIRST_WITH_A_WALL, "its draft has lasted");

  page.once("dialog", (question) => {
    writeFileSync(FILE, PACK);
    question.accept();
  });
  await page.click("#delete");
  await page.waitForSelector("#notice:has-text('The file is unchanged')");
  assert.equal(readFileSync(FILE, "utf8"), PACK);
});

onPage("an unanalysed win is not rated, and a slow report says so", withPack, {}, async (page) => {
  await verdict(page);
  await page.fill("#rows", "");
  await page.keyboard.press("Tab");
  assert.deepEqual([await page.inputValue("#rows"), await levelOf(page)], ["4", "1 of 2: First"]);

  await page.route("**/analyze", (route) =>
    route.fulfill({ json: { Err: { message: "large", isTooLarge: true } } }),
  );
  await page.route("**/report", () => undefined);
  await page.reload();
  await verdict(page);
  await page.click("#mode-play");
  await page.keyboard.type("dr");
  assert.equal(await statusOf(page), "Won in 2 moves.");
  await page.click("#download-report");
  assert.equal(await page.textContent("#download-report"), "Making the report…");
});

onPage("Undo takes back each change to the file, also after a reload", withPack, {}, async (page) => {
  await verdict(page);
  const changes = [
    ["#duplicate", null, "2 of 3: First (copy)", "2 of 2: Second"],
    ["#rename", "Third", "2 of 3: Third", "2 of 3: First (copy)"],
    ["#move", "3", "3 of 3: Third", "2 of 3: Third"],
    ["#add", null, "4 of 4", "3 of 3: Third"],
    ["#delete", "", "3 of 3: Third", "4 of 4"],
  ];
  const files = [];
  for (const [button, answer, label] of changes) {
    files.push(readFileSync(FILE, "utf8"));
    await arrange(page, button, answer, label);
  }
  for (const [button, , , label] of changes.reverse()) {
    await page.reload();
    await verdict(page);
    await arrange(page, "#undo-edit", null, label);
    assert.equal(readFileSync(FILE, "utf8"), files.pop(), button);
  }
  assert.equal(await page.getAttribute("#undo-edit", "aria-disabled"), "true");
});

onPage("Undo goes through edits and changes in order, and loses no work", withPack, {}, async (page) => {
  await verdict(page);
  await stroke(page, "wall", [2, 1]);
  await arrange(page, "#delete", "", "1 of 1: Second");
  await stroke(page, "wall", [2, 2]);
  await arrange(page, "#undo-edit", null, "1 of 1: Second");
  await arrange(page, "#undo-edit", null, "• 1 of 2: First");
  assert.equal(await saved(page), FIRST_WITH_A_WALL);

  await arrange(page, "#add", null, "3 of 3");
  await stroke(page, "wall", [2, 2]);
  await saved(page);
  await page.reload();
  await verdict(page);
  await arrange(page, "#undo-edit", null, "2 of 2: Second");
  assert.equal(readFileSync(FILE, "utf8"), FIRST_WITH_A_WALL);
  assert.equal(await page.textContent("#levels option:last-child"), "• Not in the file");
});

const comeBack = (page) => page.evaluate(() => window.dispatchEvent(new Event("focus")));

onPage("Delete is refused if the open level changes during the click", withPack, {}, async (page) => {
  await verdict(page);
  const questions = [];
  page.on("dialog", (question) => {
    questions.push(question.message());
    question.dismiss();
  });
  await page.click("#delete");
  writeFileSync(FILE, `${PACK.split("\n\n")[1]}\nLast\nR.O/...\n`);
  await page.hover("#delete");
  await page.mouse.down();
  await comeBack(page);
  await page.waitForSelector("#notice:has-text('now shows level 1 (Second)')");
  await page.evaluate(() => (document.querySelector("#notice").hidden = true));
  await page.mouse.up();
  await page.waitForSelector("#notice:has-text('has changed in the file')");
  assert.deepEqual(questions, ["Delete level 1 (First) from the file? Undo brings it back."]);
});

onPage("Save after an outside change asks, and can replace the level", withPack, {}, async (page) => {
  await verdict(page);
  await stroke(page, "wall", [2, 1]);
  const changed = PACK.replace("#R...#", "#R..B#");
  writeFileSync(FILE, changed);
  await comeBack(page);
  await page.waitForSelector("#notice:has-text('level 1 (First) has changed')");
  await page.click("#dismiss");
  await page.click("#save");
  await page.waitForSelector("text=Replace level 1 with mine");
  assert.equal(readFileSync(FILE, "utf8"), changed);
  await assertAccessible(page);
  await arrange(page, "text=Replace level 1 with mine", null, "1 of 2: First");
  assert.equal(readFileSync(FILE, "utf8"), FIRST_WITH_A_WALL);
  await page.click("#undo-edit");
  assert.equal(await saved(page), changed, "Undo brings back the version that was replaced");
});

onPage("Ctrl-S works in a size field, and recreates a deleted file", withPack, {}, async (page) => {
  await verdict(page);
  rmSync(FILE);
  await comeBack(page);
  await page.waitForSelector("#notice:has-text('The file has gone')");
  await page.fill("#cols", "7");
  await page.keyboard.press("Control+s");
  await page.waitForSelector("#save:text('Saved')");
  assert.match(readFileSync(FILE, "utf8"), /^# First\n4 7\n/);
  assert.ok(await page.isHidden("#notice"));
});

onPage("Discard in one tab leaves another tab's draft stored", withPack, {}, async (page) => {
  await verdict(page);
  await stroke(page, "wall", [2, 1]);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await verdict(other);
  await other.click("#discard");
  await other.waitForFunction(() => localStorage.length === 1);
  await page.reload();
  await verdict(page);
  assert.equal(await saved(page), FIRST_WITH_A_WALL);
});

onPage(
  "says why the levels of a source file cannot be arranged, and the next edit clears the notice",
  (context) => {
    writeFileSync(pathOf("levels.py"), 'LEVEL = [\n    "R..",\n    "..O",\n]\n');
    return startEditor(context, pathOf("levels.py"));
  },
  {},
  async (page) => {
    await verdict(page);
    assert.match(await page.textContent("#arrange-refusal"), /plain text or Markdown/);
    await page.click("#rename", { force: true });
    await page.waitForSelector("#notice:has-text('plain text or Markdown')");
    await stroke(page, "wall", [2, 1]);
    assert.ok(await page.isHidden("#notice"));
  },
);
