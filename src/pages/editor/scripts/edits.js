// The basic edits to a level, and the conversion of a level to text. A level here may be unfinished: it may
// have no hole yet, for instance.
//
// A thing is anything that can be put in a cell. Thin walls lie between cells, so they are not things.

import { cellName, cellOf, sideKey, sideTiles } from "../../scripts/rules.js";

/** @import { Colour, Level } from "../../scripts/rules.js" */

/** @typedef {"wall" | "hole" | "red" | "blue" | "red-target" | "blue-target" | "star"} Thing */

/** Every thing, from the top of a cell down. The move tool picks up the topmost. @type {Thing[]} */
const THINGS = ["red", "blue", "star", "red-target", "blue-target", "hole", "wall"];

/**
 * Returns whether the tile `at` is inside the outer wall.
 * @param {Level} level
 * @param {number} at
 */
export function isInner(level, at) {
  const { row, col } = cellOf(level, at);
  return row > 0 && col > 0 && row < level.rows - 1 && col < level.cols - 1;
}

/**
 * Returns the things on the tile `at`, from the top down.
 * @param {Level} level
 * @param {number} at
 * @returns {Thing[]}
 */
export function thingsAt(level, at) {
  const marble = level.start.marbles.find((marble) => marble.at === at)?.colour;
  const isThere = {
    wall: level.ground[at] === "#",
    hole: level.ground[at] === "O",
    red: marble === "R",
    blue: marble === "B",
    "red-target": level.targets.get(at) === "R",
    "blue-target": level.targets.get(at) === "B",
    star: level.start.stars.includes(at),
  };
  return THINGS.filter((thing) => isThere[thing]);
}

/**
 * @param {Level} level
 * @param {number} at
 * @param {Thing} thing
 */
export function removeThing(level, at, thing) {
  const { start } = level;
  if (thing === "wall" || thing === "hole") level.ground[at] = ".";
  else if (thing === "star") start.stars = start.stars.filter((star) => star !== at);
  else if (thing === "red" || thing === "blue")
    start.marbles = start.marbles.filter((marble) => marble.at !== at);
  else level.targets.delete(at);
}

/**
 * Returns whether two things can be in one cell. A marble or a star can be on a target, and a blue marble can
 * be on a star.
 * @param {Thing} one
 * @param {Thing} other
 */
export function canShareCell(one, other) {
  const isTarget = [one, other].map((thing) => thing.endsWith("target"));
  const isSolid = [one, other].some((thing) => thing === "wall" || thing === "hole");
  return !isSolid && (isTarget[0] !== isTarget[1] || [one, other].sort().join() === "blue,star");
}

/**
 * Puts `thing` on the tile `at`, and removes whatever cannot share the cell with it.
 * @param {Level} level
 * @param {number} at
 * @param {Thing} thing
 */
export function putThing(level, at, thing) {
  for (const other of thingsAt(level, at).filter((other) => !canShareCell(thing, other)))
    removeThing(level, at, other);
  /** @type {Colour} */
  const colour = thing.startsWith("red") ? "R" : "B";
  if (thing === "wall" || thing === "hole") level.ground[at] = thing === "wall" ? "#" : "O";
  else if (thing === "star") level.start.stars.push(at);
  else if (thing === "red" || thing === "blue") level.start.marbles.push({ at, colour });
  else level.targets.set(at, colour);
}

/**
 * Returns a copy of `level` with `rows` rows and `cols` columns. The top left corner stays where it is, and
 * whatever no longer fits is dropped.
 * @param {Level} level
 * @param {number} rows
 * @param {number} cols
 * @returns {Level}
 */
export function resized(level, rows, cols) {
  const next = emptyLevel(rows, cols);
  /** @type {(at: number) => number | undefined} */
  const moved = (at) => {
    const { row, col } = cellOf(level, at);
    return isInner(level, at) && row < rows - 1 && col < cols - 1 ? row * cols + col : undefined;
  };
  for (const at of level.ground.keys()) {
    const to = moved(at);
    if (to !== undefined) thingsAt(level, at).forEach((thing) => putThing(next, to, thing));
  }
  for (const [first, second] of [...level.thinWalls].map((key) => sideTiles(key).map(moved))) {
    if (first !== undefined && second !== undefined) next.thinWalls.add(sideKey(first, second));
  }
  return next;
}

/**
 * @param {number} rows
 * @param {number} cols
 * @returns {Level}
 */
export function emptyLevel(rows, cols) {
  /** @type {Level} */
  const level = {
    rows,
    cols,
    ground: [],
    thinWalls: new Set(),
    targets: new Map(),
    start: { marbles: [], stars: [] },
  };
  level.ground = Array.from({ length: rows * cols }, (_, at) => (isInner(level, at) ? "." : "#"));
  return level;
}

/**
 * Returns the layout of `level` exactly as the program prints it, so that levels can be compared by their
 * layouts.
 * @param {Level} level
 */
export function layoutOf(level) {
  const tiles = [...level.ground];
  for (const { at, colour } of level.start.marbles) tiles[at] = colour;
  const lines = Array.from({ length: level.rows }, (_, row) =>
    tiles.slice(row * level.cols, (row + 1) * level.cols).join(""),
  );
  /** @type {(tiles: number[]) => string[]} */
  const names = (tiles) => [...tiles].sort((a, b) => a - b).map((at) => cellName(level, at));
  /** @type {(colour: Colour) => number[]} */
  const targets = (colour) => [...level.targets.keys()].filter((at) => level.targets.get(at) === colour);
  const sides = [...level.thinWalls].map(sideTiles).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const lists = {
    "thin walls": sides.map((side) => names(side).join("-")),
    "red targets": names(targets("R")),
    "blue targets": names(targets("B")),
    stars: names(level.start.stars),
  };
  for (const [name, items] of Object.entries(lists)) {
    if (items.length > 0) lines.push(`${name}: ${items.join(" ")}`);
  }
  return lines.join("/");
}

/**
 * Converts `layout` to judge format: a line with the size, and then one line for each row and list. The size
 * line lets the program recognise even an empty board as a board.
 * @param {string} layout
 */
export function judgeFormat(layout) {
  const lines = layout.split("/");
  return `${lines.filter((line) => !line.includes(":")).length} ${lines[0].length}\n${lines.join("\n")}\n`;
}
