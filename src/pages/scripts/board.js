// Draws a board as SVG, in which one unit is one cell. Each piece refers by id to a shape that the page
// defines once.

import { html, shape } from "./dom.js";
import { cellName, cellOf, sideTiles } from "./rules.js";

/** @import { Colour, Level, Position, Slide } from "./rules.js" */

/** @type {Record<Colour, string>} */
export const COLOUR_NAMES = { R: "red", B: "blue" };
const MILLISECONDS_PER_CELL = 45;
const DROP_MILLISECONDS = 180;

/**
 * Returns a small picture of a piece, for a legend or a button.
 * @param {string} id the id of the piece's SVG definition
 * @returns {SVGElement}
 */
export function pieceIcon(id) {
  return shape(
    "svg",
    { viewBox: "0 0 1 1", class: "piece", "aria-hidden": "true" },
    shape("use", { href: `#${id}` }),
  );
}

/**
 * Returns a list item for each kind of piece that `level` has.
 * @param {Level} level
 * @returns {HTMLElement[]}
 */
export function pieceLegend(level) {
  const ids = new Set(
    level.start.marbles
      .map((marble) => COLOUR_NAMES[marble.colour])
      .sort()
      .reverse(),
  );
  if (level.ground.includes("O")) ids.add("hole");
  if (level.thinWalls.size > 0) ids.add("thin-wall");
  for (const colour of level.targets.values()) ids.add(`${COLOUR_NAMES[colour]}-target`);
  if (level.start.stars.length > 0) ids.add("star");
  return [...ids].map((id) => html("li", pieceIcon(id), id.replace("-", " ")));
}

/**
 * Returns labels that number the rows and columns along the outer wall. The page's sentences name cells by
 * these numbers.
 * @param {Level} level
 * @returns {SVGElement[]}
 */
function coordinates({ rows, cols }) {
  /** @type {(row: number, col: number) => SVGElement} */
  const label = (row, col) =>
    shape("text", { class: "coordinate", x: col + 0.5, y: row + 0.5 }, String(row + col));
  return [
    ...Array.from({ length: rows - 2 }, (_, index) => label(index + 1, 0)),
    ...Array.from({ length: cols - 2 }, (_, index) => label(0, index + 1)),
  ];
}

export class BoardView {
  /** @param {Element} svg */
  constructor(svg) {
    this.svg = svg;
    this.terrain = shape("g", {});
    this.pieces = shape("g", { class: "pieces" });
    /** The top layer, which is left for the owner of this view to draw on. */
    this.overlay = shape("g", {});
    svg.replaceChildren(this.terrain, this.pieces, this.overlay);
  }

  /** @param {Level} level */
  drawTerrain(level) {
    const { rows, cols } = level;
    let [grid, walls, thinWalls] = ["", "", ""];
    for (let row = 2; row < rows - 1; row += 1) grid += `M1 ${row}H${cols - 1}`;
    for (let col = 2; col < cols - 1; col += 1) grid += `M${col} 1V${rows - 1}`;
    const marks = [];
    for (const [at, ground] of level.ground.entries()) {
      const { row, col } = cellOf(level, at);
      if (ground === "#") walls += `M${col} ${row}h1v1h-1z`;
      if (ground === "O") marks.push(this.piece(level, "hole", at));
    }
    for (const [at, colour] of level.targets)
      marks.push(this.piece(level, `${COLOUR_NAMES[colour]}-target`, at));
    for (const [first, second] of [...level.thinWalls].map(sideTiles)) {
      const { row, col } = cellOf(level, second);
      thinWalls += `M${col} ${row}${second === first + 1 ? "v" : "h"}1`;
    }
    this.svg.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
    this.terrain.replaceChildren(
      shape("rect", { class: "floor", width: cols, height: rows }),
      shape("path", { class: "grid", d: grid }),
      shape("path", { class: "walls", d: walls }),
      ...marks,
      ...coordinates(level),
      shape("path", { class: "thin-walls", d: thinWalls }),
    );
  }

  /**
   * Returns an SVG element that draws the piece `id` on the tile `at`.
   * @param {Level} level
   * @param {string} id
   * @param {number} at
   */
  piece(level, id, at) {
    const { row, col } = cellOf(level, at);
    return shape("use", { href: `#${id}`, transform: `translate(${col} ${row})`, "data-at": at });
  }

  /**
   * Draws the marbles and stars of `position`.
   * @param {Level} level
   * @param {Position} position
   * @param {Slide["rolls"]} rolls the marble movements that led to `position`, which are animated
   */
  drawPieces(level, position, rolls = []) {
    const marbles = position.marbles.map(({ at, colour }) => this.piece(level, COLOUR_NAMES[colour], at));
    this.pieces.replaceChildren(...marbles, ...position.stars.map((at) => this.piece(level, "star", at)));
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;

    for (const { from, to, colour, drops } of rolls.filter((roll) => roll.from !== roll.to)) {
      const [start, end] = [cellOf(level, from), cellOf(level, to)];
      const cells = Math.abs(end.row - start.row) + Math.abs(end.col - start.col);
      const rolling = MILLISECONDS_PER_CELL * (2 + Math.min(cells, 6));
      /** @type {(cell: {row: number, col: number}, size: number) => string} */
      const place = ({ row, col }, size) =>
        `translate(${col + (1 - size) / 2}px, ${row + (1 - size) / 2}px) scale(${size})`;
      const frames = [{ transform: place(start, 1), easing: "ease-in" }, { transform: place(end, 1) }];
      if (!drops) {
        marbles[position.marbles.findIndex((marble) => marble.at === to)].animate(frames, rolling);
        continue;
      }
      const falling = this.pieces.appendChild(this.piece(level, COLOUR_NAMES[colour], to));
      falling.classList.add("falling");
      const duration = rolling + DROP_MILLISECONDS;
      const fall = [frames[0], { ...frames[1], offset: rolling / duration }, { transform: place(end, 0.01) }];
      falling.animate(fall, { duration, fill: "forwards" }).onfinish = () => falling.remove();
    }
  }
}

/**
 * Returns a description of the board at `position`, for screen readers.
 * @param {Level} level
 * @param {Position} position
 */
export function describePosition(level, position) {
  const things = position.marbles.map(
    ({ at, colour }) => `${COLOUR_NAMES[colour]} at ${cellName(level, at)}`,
  );
  for (const at of position.stars) things.push(`a star at ${cellName(level, at)}`);
  for (const [at, colour] of level.targets)
    things.push(`a ${COLOUR_NAMES[colour]} target at ${cellName(level, at)}`);
  for (const [at, ground] of level.ground.entries()) {
    if (ground === "O") things.push(`a hole at ${cellName(level, at)}`);
  }
  return `The board: ${things.join(", ")}`;
}
