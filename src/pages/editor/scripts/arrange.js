// The buttons that add, duplicate, rename, move and delete levels. Each changes the file at once.

import { element } from "../../scripts/dom.js";
import { emptyLevel, judgeFormat, layoutOf, putThing } from "./edits.js";
import { notify } from "./notice.js";
import { parseLayout } from "../../scripts/rules.js";

/** @import { FileBar } from "./filebar.js" */

/**
 * The time in milliseconds that a user needs to notice that another level is on screen. A button press that
 * comes sooner was meant for the previous level, and is refused.
 */
const TIME_TO_NOTICE = 700;

/** @param {FileBar} fileBar */
export function listenToArranging(fileBar) {
  const { workbook } = fileBar;

  /** @type {Record<string, (level: number, name: string) => Promise<unknown>>} */
  const actions = {
    add: () => {
      const text = judgeFormat(starterLike(workbook.draft.layout));
      return fileBar.change("add", { text });
    },
    duplicate: (level) => fileBar.change("duplicate", { level }, workbook.draft.layout),
    rename: async (level, name) => {
      const text = prompt(`Give ${name} a new title:`, workbook.levels[level].title ?? "");
      if (text !== null) await fileBar.change("rename", { level, text });
    },
    move: async (level, name) => {
      const answer = prompt(`Move ${name} to which position, from 1 to ${workbook.levels.length}?`);
      const to = Number(answer) - 1;
      if (workbook.levels[to]) await fileBar.change("move", { level, to });
      else if (answer) notify(`There is no position ${answer}.`);
    },
    delete: async (level, name) => {
      if (confirm(`Delete ${name} from the file? Undo brings it back.`))
        await fileBar.change("delete", { level });
    },
  };

  // A click that brings the window forward also makes the page read the file again, and that can
  // put another level on screen before the button is released.
  let pressTime = 0;
  for (const type of ["pointerdown", "keydown"])
    element("arrange").addEventListener(type, () => (pressTime = performance.now()));

  for (const [id, act] of Object.entries(actions)) {
    element(id).addEventListener("click", () => {
      const seenUntil = pressTime - TIME_TO_NOTICE;
      fileBar.enqueue(async () => {
        await fileBar.follow();
        const refusal = fileBar.refusalFor(id);
        if (refusal) return notify(refusal);
        if (id !== "add" && fileBar.replacementTime > seenUntil) return fileBar.sayReplaced();
        const level = workbook.draft.level ?? 0;
        await act(level, workbook.nameOf(level));
        return undefined;
      });
    });
  }
}

/**
 * Returns the layout for a new level: a board the size of `layout`, but at least 4 columns wide, with only a
 * red marble and a hole. An empty board could not be saved.
 * @param {string} layout
 */
function starterLike(layout) {
  const { rows, cols } = parseLayout(layout);
  const level = emptyLevel(rows, Math.max(4, cols));
  putThing(level, level.cols + 1, "red");
  putThing(level, (rows - 1) * level.cols - 2, "hole");
  return layoutOf(level);
}
