// Adding, duplicating, renaming, moving and deleting levels. Each changes the file at once.

import { onClick } from "./dom.js";
import { emptyLevel, judgeFormat, layoutOf, putThing } from "./edits.js";
import { notify } from "./filebar.js";
import { parseLayout } from "./rules.js";
import { ask } from "./server.js";

/** @import { FileBar } from "./filebar.js" */

/**
 * @typedef {object} Change
 * @property {"save" | "rename" | "duplicate" | "move" | "delete"} route
 * @property {{level: number, text?: string, to?: number}} call
 * @property {(number | null)[]} order for each level afterwards, where it was before
 * @property {number} opens the level to show then
 * @property {string} [layout] to give that one as a draft
 */

/** @param {FileBar} fileBar */
export function listenToArranging(fileBar) {
  const { workbook } = fileBar;

  /** @type {Record<string, (level: number, order: number[]) => Change | undefined>} */
  const plans = {
    add: (_, order) => {
      const call = { level: order.length, text: judgeFormat(starterLike(workbook.draft.layout)) };
      return { route: "save", call, order, opens: order.length };
    },
    duplicate: (level, order) => ({
      route: "duplicate",
      call: { level },
      order: [...order.slice(0, level + 1), null, ...order.slice(level + 1)],
      opens: level + 1,
      layout: workbook.draft.layout,
    }),
    rename: (level, order) => {
      const text = prompt(`The title of level ${level + 1}:`, workbook.levels[level].title ?? "");
      return text === null ? undefined : { route: "rename", call: { level, text }, order, opens: level };
    },
    move: (level, order) => {
      const answer = prompt(`Move level ${level + 1} to which place, from 1 to ${order.length}?`);
      const to = Number(answer) - 1;
      if (answer && !order.includes(to)) notify(`There is no place ${answer}.`);
      if (!order.includes(to)) return undefined;
      order.splice(to, 0, ...order.splice(level, 1));
      return { route: "move", call: { level, to }, order, opens: to };
    },
    delete: (level, order) => {
      if (!confirm(`Delete level ${level + 1} from the file? This cannot be undone.`)) return undefined;
      order.splice(level, 1);
      return { route: "delete", call: { level }, order, opens: Math.min(level, order.length - 1) };
    },
  };

  /** @param {Change} change */
  async function apply({ route, call, order, opens, layout }) {
    const answer = await ask(route, { ...call, version: workbook.file?.version });
    if (answer.Err) return notify(`The file is unchanged: ${answer.Err.message}.`);
    const moved = new Map(order.map((before, after) => [before, after]));
    workbook.markChanged(answer.Ok, ({ level }) => (level === null ? null : (moved.get(level) ?? null)));
    workbook.open(opens);
    if (layout && layout !== workbook.draft.layout) workbook.edit(layout, true);
    return fileBar.open(opens);
  }

  for (const [id, plan] of Object.entries(plans)) {
    onClick(id, () =>
      fileBar.inTurn(async () => {
        const { draft } = workbook;
        await fileBar.follow();
        // The open level has gone from the file, and the user chooses anew.
        if (id !== "add" && (workbook.draft !== draft || draft.level === null)) return;
        const change = plan(draft.level ?? 0, [...workbook.levels.keys()]);
        if (change) await apply(change);
      }),
    );
  }
}

/**
 * A board of the same size with only a red marble and a hole, which is the least that can be saved.
 * @param {string} layout
 */
function starterLike(layout) {
  const { rows, cols } = parseLayout(layout);
  const level = emptyLevel(rows, Math.max(4, cols));
  putThing(level, level.cols + 1, "red");
  putThing(level, (rows - 1) * level.cols - 2, "hole");
  return layoutOf(level);
}
