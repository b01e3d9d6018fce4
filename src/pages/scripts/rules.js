// The rules of the game, so that a page can play positions that it holds no analysis for. The code follows
// `src/rules/game.rs`, and the browser tests compare it with the engine's graphs.
//
// A tile is identified by its index in reading order, `row * cols + col`, which is usually named `at`. A side
// is the boundary between two adjoining tiles, where a thin wall can stand.

/**
 * @typedef {"R" | "B"} Colour
 * @typedef {"D" | "L" | "R" | "U"} Tilt
 * @typedef {{at: number, colour: Colour}} Marble
 */

/**
 * The marbles and the tiles of the remaining stars. Both arrays are in reading order.
 * @typedef {{marbles: Marble[], stars: number[]}} Position
 */

/**
 * @typedef {object} Level
 * @property {number} rows
 * @property {number} cols
 * @property {string[]} ground `#`, `.` or `O` for each tile
 * @property {Set<string>} thinWalls the `sideKey` of each thin wall
 * @property {Map<number, Colour>} targets the colour of the target on each tile that has one
 * @property {Position} start
 */

/**
 * The result of one tilt.
 * @typedef {object} Slide
 * @property {Position} position
 * @property {{from: number, to: number, colour: Colour, drops: boolean}[]} rolls where each marble went
 * @property {"won" | "lost" | undefined} ending `undefined` if play goes on
 */

/** @type {Tilt[]} */
export const TILTS = ["D", "L", "R", "U"];
/** @type {Record<Tilt, {word: string, right: number, down: number}>} */
export const DIRECTIONS = {
  D: { word: "down", right: 0, down: 1 },
  L: { word: "left", right: -1, down: 0 },
  R: { word: "right", right: 1, down: 0 },
  U: { word: "up", right: 0, down: -1 },
};
/** @type {Record<string, Tilt | undefined>} */
export const ARROW_KEYS = { ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U" };
/** `searchForWin` gives up after this many states of a small board, which takes about a second. */
const MAX_SEARCHED_STATES = 150_000;

/**
 * Returns the key of the side between the tiles `one` and `other`. Their order does not matter.
 * @param {number} one
 * @param {number} other
 */
export function sideKey(one, other) {
  return `${Math.min(one, other)}-${Math.max(one, other)}`;
}

/**
 * Returns the two tiles of the side `key`, with the lower index first.
 * @param {string} key
 * @returns {number[]}
 */
export function sideTiles(key) {
  return key.split("-").map(Number);
}

/**
 * @param {{cols: number}} level
 * @param {number} at
 * @returns {{row: number, col: number}}
 */
export function cellOf(level, at) {
  return { row: Math.floor(at / level.cols), col: at % level.cols };
}

/**
 * @param {{cols: number}} level
 * @param {number} at
 */
export function cellName(level, at) {
  const { row, col } = cellOf(level, at);
  return `r${row}c${col}`;
}

/**
 * Returns the change in a tile index when a marble rolls one cell in the direction of `tilt`.
 * @param {{cols: number}} level
 * @param {Tilt} tilt
 * @returns {number}
 */
export function stepOf(level, tilt) {
  return DIRECTIONS[tilt].down * level.cols + DIRECTIONS[tilt].right;
}

/**
 * Parses `layout`, which must be in the exact form that the program prints.
 * @param {string} layout
 * @returns {Level}
 */
export function parseLayout(layout) {
  const lines = layout.split("/");
  const rows = lines.filter((line) => !line.includes(":"));
  const cols = rows[0].length;
  const tiles = [...rows.join("")];
  /** @type {(name: string) => number[]} */
  const listed = (name) => {
    const list = lines.find((line) => line.startsWith(`${name}:`)) ?? "";
    return [...list.matchAll(/r(\d+)c(\d+)/g)].map(([, row, col]) => Number(row) * cols + Number(col));
  };

  const ends = listed("thin walls");
  /** @type {Level} */
  const level = {
    rows: rows.length,
    cols,
    ground: tiles.map((tile) => (tile === "#" || tile === "O" ? tile : ".")),
    thinWalls: new Set(),
    targets: new Map(),
    start: { marbles: [], stars: listed("stars") },
  };
  for (let index = 0; index < ends.length; index += 2)
    level.thinWalls.add(sideKey(ends[index], ends[index + 1]));
  for (const at of listed("red targets")) level.targets.set(at, "R");
  for (const at of listed("blue targets")) level.targets.set(at, "B");
  for (const [at, colour] of tiles.entries()) {
    if (colour === "R" || colour === "B") level.start.marbles.push({ at, colour });
  }
  return level;
}

/**
 * Returns the text that identifies `position`. It must match `key` in `atlas.rs`.
 * @param {Position} position
 */
export function positionKey(position) {
  return `${position.marbles.map((marble) => marble.at + marble.colour).join("")}*${position.stars}`;
}

/**
 * Returns whether the goal is to drop every red marble, which it is if `level` has no targets or stars.
 * @param {Level} level
 */
export function redMustDrop(level) {
  return level.targets.size === 0 && level.start.stars.length === 0;
}

/**
 * Plays `tilt` from `position`. Each marble rolls as far as it can, starting with the one in front.
 * @param {Level} level
 * @param {Position} position
 * @param {Tilt} tilt
 * @returns {Slide}
 */
export function slide(level, position, tilt) {
  const step = stepOf(level, tilt);
  const frontFirst = step > 0 ? [...position.marbles].reverse() : position.marbles;
  /** @type {Marble[]} */
  const marbles = [];
  /** @type {(from: number) => boolean} */
  const isBlocked = (from) =>
    level.ground[from + step] === "#" ||
    (level.thinWalls.size > 0 && level.thinWalls.has(sideKey(from, from + step))) ||
    marbles.some((marble) => marble.at === from + step);

  let stars = position.stars;
  const rolls = [];
  for (const { at: from, colour } of frontFirst) {
    let to = from;
    while (level.ground[to] !== "O" && !isBlocked(to)) {
      to += step;
      if (colour === "R" && stars.includes(to)) stars = stars.filter((star) => star !== to);
    }
    const drops = level.ground[to] === "O";
    rolls.push({ from, to, colour, drops });
    if (!drops) marbles.push({ at: to, colour });
  }
  const after = { marbles: marbles.sort((a, b) => a.at - b.at), stars };

  if (rolls.some((roll) => roll.drops && (roll.colour === "B" || !redMustDrop(level)))) {
    return { position: after, rolls, ending: "lost" };
  }
  return { position: after, rolls, ending: meetsGoal(level, after) ? "won" : undefined };
}

/**
 * @param {Level} level
 * @param {Position} position
 */
function meetsGoal(level, { marbles, stars }) {
  if (redMustDrop(level)) return marbles.every((marble) => marble.colour !== "R");
  const covered = marbles.filter((marble) => level.targets.get(marble.at) === marble.colour);
  return stars.length === 0 && covered.length === level.targets.size;
}

/**
 * Searches breadth first for a shortest win from the position `from`, and returns the alphabetically first
 * one. Returns `"none"` if there is no win, and `"unknown"` if the search gives up.
 * @param {Level} level
 * @param {Position} from
 * @returns {Tilt[] | "none" | "unknown"}
 */
export function searchForWin(level, from) {
  const found = [{ position: from, parent: -1, tilt: TILTS[0] }];
  const seen = new Set([positionKey(from)]);
  // The time for a tilt grows with the square of the number of pieces.
  const maxStates = MAX_SEARCHED_STATES / Math.ceil((from.marbles.length + from.stars.length) / 64) ** 2;
  for (let index = 0; index < found.length; index += 1) {
    if (found.length > maxStates) return "unknown";
    for (const tilt of TILTS) {
      const { position, ending } = slide(level, found[index].position, tilt);
      if (ending === "won") {
        const way = [tilt];
        for (let back = index; back > 0; back = found[back].parent) way.unshift(found[back].tilt);
        return way;
      }
      const key = positionKey(position);
      if (!ending && !seen.has(key)) {
        seen.add(key);
        found.push({ position, parent: index, tilt });
      }
    }
  }
  return "none";
}
