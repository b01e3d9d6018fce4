// The board that the user draws on, by mouse, touch or keyboard. It also marks what changing each cell would
// do to the solution.
//
// A stroke is one use of a tool, from press to release. Undo takes back a whole stroke.

import { BoardView, pieceIcon } from "../../scripts/board.js";
import { counted, dataAt, element, html, isTaken, shape } from "../../scripts/dom.js";
import { canShareCell, isInner, layoutOf, putThing, removeThing, thingsAt } from "./edits.js";
import { ARROW_KEYS, cellName, cellOf, parseLayout, sideKey, stepOf } from "../../scripts/rules.js";

/** @import { Thing } from "./edits.js" */
/** @import { Level } from "../../scripts/rules.js" */
/** @import { Hint } from "./server.js" */

/** @typedef {Thing | "move" | "thin-wall" | "erase"} Tool */

/**
 * A point on the board. `at` is its tile, `side` is the key of the nearest side between two inner cells, and
 * `gap` is its distance from that side, in cells. `side` is `undefined` if no side is clearly meant.
 * @typedef {{at: number, side: string | undefined, gap: number}} Spot
 */

/**
 * Returns the level after a stroke has reached `spot`. It may modify the `level` that it is given.
 * @typedef {(level: Level, spot: Spot) => Level} Stroke
 */

/** The tools, in the order of their shortcut keys: 1 to 9, and then 0. @type {Tool[]} */
const TOOLS = [
  "move",
  "wall",
  "thin-wall",
  "hole",
  "red",
  "blue",
  "red-target",
  "blue-target",
  "star",
  "erase",
];
/** The pointer is on a side if it is within this fraction of a cell from it. */
const NEAR_SIDE = 0.2;

export class Canvas {
  /**
   * @param {string} layout
   * @param {(layout: string, isNewStroke: boolean) => void} onEdit called whenever a stroke changes the
   *   board. `isNewStroke` is true for the stroke's first change.
   */
  constructor(layout, onEdit) {
    this.onEdit = onEdit;
    this.svg = element("canvas");
    this.view = new BoardView(this.svg);
    this.level = parseLayout(layout);
    /** @type {Tool} */
    this.tool = "wall";
    this.cursor = this.level.cols + 1;
    /** @type {{paint: Stroke, hasChanged: boolean} | undefined} */
    this.stroke = undefined;
    /** @type {{moves: number | null, hints: Hint[]}} */
    this.effects = { moves: null, hints: [] };
    this.makeTools();
    this.listen();
  }

  makeTools() {
    /** @type {Record<string, string | undefined>} */
    const signs = { move: "✥", wall: "■", erase: "⌫" };
    const buttons = TOOLS.map((tool) => {
      const sign = signs[tool];
      const button = html("button", sign ? html("b", sign) : pieceIcon(tool), tool.replace("-", " "));
      button.dataset.tool = tool;
      return button;
    });
    element("tools").replaceChildren(...buttons);
    element("tools").addEventListener("click", (event) =>
      this.pick(TOOLS.find((tool) => tool === dataAt(event, "tool"))),
    );
    document.addEventListener("keydown", (event) => {
      if (!isTaken(event) && /^\d$/.test(event.key)) this.pick(TOOLS.at(Number(event.key) - 1));
    });
    this.pick(this.tool);
  }

  /** @param {Tool | undefined} tool */
  pick(tool) {
    this.tool = tool ?? this.tool;
    this.stroke = undefined;
    for (const button of element("tools").children) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-tool") === this.tool));
    }
  }

  listen() {
    /** @type {PointerEvent | undefined} */
    let last;
    this.svg.addEventListener("pointerdown", (event) => {
      const spot = this.spotAt(event.clientX, event.clientY);
      if (!spot || event.button !== 0) return;
      last = event;
      this.svg.setPointerCapture(event.pointerId);
      this.beginStroke(spot);
    });
    this.svg.addEventListener("pointermove", (event) => {
      // A fast pointer skips cells between two events, so its path is followed in steps of 4 pixels.
      const from = last ?? event;
      const steps =
        Math.ceil(Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) / 4) || 1;
      for (let step = 1; step <= steps; step += 1) {
        const [x, y] = [
          from.clientX + ((event.clientX - from.clientX) * step) / steps,
          from.clientY + ((event.clientY - from.clientY) * step) / steps,
        ];
        const spot = this.spotAt(x, y);
        if (spot && last) this.extendStroke(spot);
        if (spot) this.cursor = spot.at;
      }
      last &&= event;
      this.describeCursor();
    });
    for (const ending of ["pointerup", "pointercancel"]) {
      this.svg.addEventListener(ending, () => (last = this.stroke = undefined));
    }
    this.svg.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const tilt = ARROW_KEYS[event.key];
    const here = { at: this.cursor, side: undefined, gap: 1 };
    if (isTaken(event)) return;
    if (tilt) {
      const next = this.cursor + stepOf(this.level, tilt);
      if (isInner(this.level, next) && event.shiftKey) {
        this.applyOnce("thin-wall", { at: this.cursor, side: sideKey(this.cursor, next), gap: 0 });
      } else if (isInner(this.level, next)) {
        this.cursor = next;
        this.extendStroke({ ...here, at: next });
      }
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.applyOnce("erase", here);
    } else if (event.key !== " " && event.key !== "Enter") {
      return;
    } else if (this.stroke) {
      this.stroke = undefined;
    } else if (this.tool === "move") {
      // Pick up the thing under the cursor. It follows the cursor until Space or Enter puts it down.
      this.beginStroke(here);
    } else {
      this.applyOnce(this.tool, here);
    }
    event.preventDefault();
    this.drawOverlay();
  }

  /**
   * Returns the spot at a point in the window, or `undefined` if the point is outside the inner cells.
   * @param {number} clientX
   * @param {number} clientY
   * @returns {Spot | undefined}
   */
  spotAt(clientX, clientY) {
    const { level } = this;
    const toBoard = /** @type {SVGSVGElement} */ (this.view.svg).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    if (!(x >= 1 && y >= 1 && x < level.cols - 1 && y < level.rows - 1)) return undefined;
    const at = Math.floor(y) * level.cols + Math.floor(x);
    const sides = [
      [x % 1, -1],
      [1 - (x % 1), 1],
      [y % 1, -level.cols],
      [1 - (y % 1), level.cols],
    ];
    const [nearest, second] = sides
      .filter(([, step]) => isInner(level, at + step))
      .sort((a, b) => a[0] - b[0]);
    // Near a corner, two sides are both close. Neither is chosen, so that a stroke along one grid line does
    // not catch the sides that cross it.
    if (!nearest || second?.[0] < NEAR_SIDE) return { at, side: undefined, gap: 1 };
    return { at, side: sideKey(at, at + nearest[1]), gap: nearest[0] };
  }

  /**
   * Uses `tool` on `spot` alone, as a whole stroke.
   * @param {Tool} tool
   * @param {Spot} spot
   */
  applyOnce(tool, spot) {
    this.beginStroke(spot, tool);
    this.stroke = undefined;
  }

  /**
   * @param {Spot} spot
   * @param {Tool} tool
   */
  beginStroke(spot, tool = this.tool) {
    this.cursor = spot.at;
    this.stroke = { paint: strokeOf(tool, this.level, spot), hasChanged: false };
    this.extendStroke(spot);
  }

  /**
   * Applies the stroke in progress, if there is one, to `spot`.
   * @param {Spot} spot
   */
  extendStroke(spot) {
    const { stroke } = this;
    if (!stroke) return;
    const layout = layoutOf(stroke.paint(structuredClone(this.level), spot));
    if (layout === layoutOf(this.level)) return;
    this.onEdit(layout, !stroke.hasChanged);
    // `onEdit` has called `show`, which ends any stroke, so this one is put back.
    this.stroke = { ...stroke, hasChanged: true };
  }

  /**
   * Draws `layout`, and ends any stroke in progress. A stroke remembers the board that it began on, so it
   * must not continue after any change but its own.
   * @param {string} layout
   */
  show(layout) {
    this.stroke = undefined;
    this.level = parseLayout(layout);
    if (!isInner(this.level, this.cursor)) this.cursor = this.level.cols + 1;
    this.view.drawTerrain(this.level);
    this.view.drawPieces(this.level, this.level.start);
    this.showEffects(null, []);
  }

  /**
   * Marks the effect of each of `hints` on the board.
   * @param {number | null} moves the length of the unedited board's solution, or `null` if it has none
   * @param {Hint[]} hints
   */
  showEffects(moves, hints) {
    this.effects = { moves, hints };
    this.drawOverlay();
  }

  drawOverlay() {
    const { row, col } = cellOf(this.level, this.cursor);
    const badges = this.effects.hints
      .filter((hint) => hint.edit !== "add_thin_wall")
      .map((hint) => {
        const [y, x] = [0, 1].map(
          (axis) => hint.cells.reduce((sum, cell) => sum + cell[axis], 0) / hint.cells.length + 0.5,
        );
        const { kind, sign } = effectOf(hint, this.effects.moves);
        return shape("text", { class: `effect ${kind}`, x, y: y + 0.13 }, sign);
      });
    this.view.overlay.replaceChildren(
      ...badges,
      shape("rect", { class: "cursor", x: col, y: row, width: 1, height: 1 }),
    );
    this.describeCursor();
  }

  describeCursor() {
    const { row, col } = cellOf(this.level, this.cursor);
    const things = thingsAt(this.level, this.cursor).join(", ").replaceAll("-", " ") || "floor";
    const hint = this.effects.hints.find(
      ({ cells }) => cells.length === 1 && cells[0][0] === row && cells[0][1] === col,
    );
    const effect =
      hint &&
      ` ${hint.edit === "add_wall" ? "With a wall here" : "Without it"}: ${effectOf(hint, this.effects.moves).words}.`;
    element("cursor").textContent = `${cellName(this.level, this.cursor)}: ${things}.${effect ?? ""}`;
  }
}

/**
 * Returns the stroke that `tool` makes when it starts at the spot `first` on the level `before`. If that spot
 * already has the tool's piece, the whole stroke removes such pieces. Otherwise it adds them.
 * @param {Tool} tool
 * @param {Level} before
 * @param {Spot} first
 * @returns {Stroke}
 */
function strokeOf(tool, before, first) {
  if (tool === "move") return moveStroke(before, first);
  const removes =
    tool === "thin-wall"
      ? before.thinWalls.has(first.side ?? "")
      : thingsAt(before, first.at).some((thing) => thing === tool);
  return (level, spot) => {
    const side = spot.gap < NEAR_SIDE || (spot === first && tool === "thin-wall") ? spot.side : undefined;
    if (tool === "thin-wall") {
      if (side) level.thinWalls[removes ? "delete" : "add"](side);
    } else if (tool === "erase") {
      const hasErasedSide = side !== undefined && before.thinWalls.has(side);
      if (hasErasedSide) level.thinWalls.delete(side);
      else thingsAt(level, spot.at).forEach((thing) => removeThing(level, spot.at, thing));
    } else if (thingsAt(level, spot.at).includes(tool) === removes) {
      (removes ? removeThing : putThing)(level, spot.at, tool);
    }
    return level;
  };
}

/**
 * Returns a stroke that moves the thin wall at `first`, or else the top thing there. While the pointer is
 * somewhere that the piece cannot go, the piece stays where it last was.
 * @param {Level} before
 * @param {Spot} first
 * @returns {Stroke}
 */
function moveStroke(before, first) {
  const side = first.gap < NEAR_SIDE && before.thinWalls.has(first.side ?? "") ? first.side : undefined;
  const thing = thingsAt(before, first.at).at(0);
  return (level, spot) => {
    const next = structuredClone(before);
    if (side) {
      next.thinWalls.delete(side);
      if (!spot.side || next.thinWalls.has(spot.side)) return level;
      next.thinWalls.add(spot.side);
    } else if (thing) {
      removeThing(next, first.at, thing);
      if (!thingsAt(next, spot.at).every((other) => canShareCell(thing, other))) return level;
      putThing(next, spot.at, thing);
    }
    return next;
  };
}

/**
 * Describes what the edit in `hint` does to the solution. `kind` is a CSS class, `sign` is the mark to draw
 * on the board, and `words` is for the line under the board.
 * @param {Hint} hint
 * @param {number | null} moves the length of the unedited board's solution, or `null` if it has none
 * @returns {{kind: string, sign: string, words: string}}
 */
function effectOf(hint, moves) {
  if (hint.moves === moves) {
    const isIdle = moves !== null && hint.edit.startsWith("remove");
    return isIdle
      ? { kind: "idle", sign: "=", words: "same length, so it is idle" }
      : { kind: "same", sign: "·", words: "no change" };
  }
  if (hint.moves === null) return { kind: "fatal", sign: "✕", words: "unsolvable" };
  const words = counted(hint.moves, "move");
  if (moves === null) return { kind: "longer", sign: `✓${hint.moves}`, words: `solvable in ${words}` };
  return hint.moves > moves
    ? { kind: "longer", sign: `+${hint.moves - moves}`, words }
    : { kind: "shorter", sign: `−${moves - hint.moves}`, words };
}
