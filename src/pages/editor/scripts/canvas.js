// The editor's board: strokes by mouse, touch or keyboard, and what changing each cell would do.

import { BoardView, pieceIcon } from "../../scripts/board.js";
import { counted, dataAt, element, html, isTaken, shape } from "../../scripts/dom.js";
import { canShareCell, isInner, layoutOf, putThing, removeThing, thingsAt } from "./edits.js";
import { ARROW_KEYS, cellName, cellOf, parseLayout, sideKey, stepOf } from "../../scripts/rules.js";

/** @import { Thing } from "./edits.js" */
/** @import { Level } from "../../scripts/rules.js" */
/** @import { Hint } from "./server.js" */

/**
 * @typedef {Thing | "move" | "thin-wall" | "erase"} Tool
 * Where a stroke is: its tile, the nearest side between two inner cells, and how far that is.
 * @typedef {{at: number, side: string | undefined, gap: number}} Spot
 * @typedef {(level: Level, spot: Spot) => Level} Stroke
 */

/** In the order of their keys, 1 to 0. @type {Tool[]} */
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
/** Within this much of a cell from a side, the pointer is on that side. */
const NEAR_SIDE = 0.2;

export class Canvas {
  /**
   * @param {string} layout
   * @param {(layout: string, isNewStroke: boolean) => void} onEdit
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
      this.begin(spot);
    });
    this.svg.addEventListener("pointermove", (event) => {
      // A quick stroke skips cells between two events, so it is followed in short steps.
      const from = last ?? event;
      const steps =
        Math.ceil(Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) / 4) || 1;
      for (let step = 1; step <= steps; step += 1) {
        const [x, y] = [
          from.clientX + ((event.clientX - from.clientX) * step) / steps,
          from.clientY + ((event.clientY - from.clientY) * step) / steps,
        ];
        const spot = this.spotAt(x, y);
        if (spot && last) this.goOn(spot);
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
        this.dab("thin-wall", { at: this.cursor, side: sideKey(this.cursor, next), gap: 0 });
      } else if (isInner(this.level, next)) {
        this.cursor = next;
        this.goOn({ ...here, at: next });
      }
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.dab("erase", here);
    } else if (event.key !== " " && event.key !== "Enter") {
      return;
    } else if (this.stroke) {
      this.stroke = undefined;
    } else if (this.tool === "move") {
      // The thing follows the cursor until Space puts it down.
      this.begin(here);
    } else {
      this.dab(this.tool, here);
    }
    event.preventDefault();
    this.drawOverlay();
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   * @returns {Spot | undefined} nothing outside the inner cells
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
    // At a corner two sides are as near, and a stroke along one must not catch the other.
    if (!nearest || second?.[0] < NEAR_SIDE) return { at, side: undefined, gap: 1 };
    return { at, side: sideKey(at, at + nearest[1]), gap: nearest[0] };
  }

  /**
   * @param {Tool} tool
   * @param {Spot} spot
   */
  dab(tool, spot) {
    this.begin(spot, tool);
    this.stroke = undefined;
  }

  /**
   * @param {Spot} spot
   * @param {Tool} tool
   */
  begin(spot, tool = this.tool) {
    this.cursor = spot.at;
    this.stroke = { paint: strokeOf(tool, this.level, spot), hasChanged: false };
    this.goOn(spot);
  }

  /** @param {Spot} spot */
  goOn(spot) {
    const { stroke } = this;
    if (!stroke) return;
    const layout = layoutOf(stroke.paint(structuredClone(this.level), spot));
    if (layout === layoutOf(this.level)) return;
    this.onEdit(layout, !stroke.hasChanged);
    this.stroke = { ...stroke, hasChanged: true };
  }

  /**
   * A stroke remembers the board that it began on, so it outlasts no edit but its own.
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
   * @param {number | null} moves the board's own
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
 * What a tool does along one stroke. Its first cell decides whether it adds or removes.
 * @param {Tool} tool
 * @param {Level} before
 * @param {Spot} first
 * @returns {Stroke}
 */
function strokeOf(tool, before, first) {
  if (tool === "move") return carry(before, first);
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
 * Moves the thin wall or the top thing at `first`. It passes over cells that have no room for it.
 * @param {Level} before
 * @param {Spot} first
 * @returns {Stroke}
 */
function carry(before, first) {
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
 * @param {Hint} hint
 * @param {number | null} moves the board's own
 * @returns {{kind: string, sign: string, words: string}}
 */
function effectOf(hint, moves) {
  if (hint.moves === moves) {
    const isIdle = moves !== null && hint.edit.startsWith("remove");
    return isIdle
      ? { kind: "idle", sign: "=", words: "as long, so it is idle" }
      : { kind: "same", sign: "·", words: "no change" };
  }
  if (hint.moves === null) return { kind: "fatal", sign: "✕", words: "unsolvable" };
  const words = counted(hint.moves, "move");
  if (moves === null) return { kind: "longer", sign: `✓${hint.moves}`, words: `solvable in ${words}` };
  return hint.moves > moves
    ? { kind: "longer", sign: `+${hint.moves - moves}`, words }
    : { kind: "shorter", sign: `−${moves - hint.moves}`, words };
}
