// A playtester's results for each level of a pack. They stay in the browser unless the playtester downloads
// them.

/** @import { Action } from "./player.js" */

/**
 * The result of one level. `moves` is the fewest moves of any win, and is absent until the level is won. The
 * other fields stop changing at the first win. `docs/editor.md` describes them as columns.
 * @typedef {object} Result
 * @property {number} [moves]
 * @property {number} restarts
 * @property {number} hints
 * @property {number} seconds
 * @property {number} losses
 * @property {number} undos
 * @property {string} play
 */

/**
 * What is stored under a pack's name. `last` is the layout of the level that was played last. Release 1.2 also
 * stored `results` there, by layout.
 * @typedef {{last?: string, results?: Record<string, Partial<Result> | undefined>}} SavedPack
 */

const PACK_PREFIX = "tiltgraph pack ";
/** A result is stored under its level's layout, so that it follows the board into any pack. */
const LEVEL_PREFIX = "tiltgraph level ";
/** @type {Result} */
const UNPLAYED = { restarts: 0, hints: 0, seconds: 0, losses: 0, undos: 0, play: "" };

/** Keeps results in local storage. Those that cannot be stored last only as long as the page. */
export class Results {
  /**
   * @param {string} name the name of the pack
   * @param {() => void} onUnsaved called whenever the browser refuses to read or store results
   */
  constructor(name, onUnsaved) {
    this.packKey = PACK_PREFIX + name;
    this.onUnsaved = onUnsaved;
    /** The values that could not be stored, by key. @type {Map<string, unknown>} */
    this.unsaved = new Map();
    const packKeys = this.tryStorage(() => Object.keys(localStorage))?.filter((key) =>
      key.startsWith(PACK_PREFIX),
    );
    /** The results that release 1.2 stored for each pack. */
    this.oldPacks = (packKeys ?? []).map((key) => /** @type {SavedPack} */ (this.read(key))?.results ?? {});
  }

  /**
   * Returns the result of `use`, or `undefined` if storage is blocked or full.
   * @template T
   * @param {() => T} use
   */
  tryStorage(use) {
    try {
      return use();
    } catch {
      this.onUnsaved();
      return undefined;
    }
  }

  /**
   * @param {string} key
   * @returns {unknown}
   */
  read(key) {
    return this.unsaved.get(key) ?? this.tryStorage(() => JSON.parse(localStorage.getItem(key) ?? "null"));
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  write(key, value) {
    this.unsaved.set(key, value);
    this.tryStorage(() => {
      localStorage.setItem(key, JSON.stringify(value));
      this.unsaved.delete(key);
    });
  }

  /** The layout of the level of this pack that was played last. */
  get last() {
    return /** @type {SavedPack | undefined} */ (this.read(this.packKey))?.last;
  }

  set last(layout) {
    this.write(this.packKey, { .../** @type {SavedPack} */ (this.read(this.packKey)), last: layout });
  }

  /**
   * Returns the result of the level with `layout`. If several are stored for that board, a win is preferred.
   * @param {string} layout
   * @returns {Result}
   */
  of(layout) {
    const own = /** @type {Result | undefined} */ (this.read(LEVEL_PREFIX + layout));
    const stored = [own, ...this.oldPacks.map((results) => results[layout])].filter(Boolean);
    return { ...UNPLAYED, ...(stored.find((result) => result?.moves !== undefined) ?? stored[0]) };
  }

  /**
   * Applies `change` to the result of the level with `layout`, unless that level has already been won.
   * @param {string} layout
   * @param {(result: Result) => void} change
   */
  updateUnlessWon(layout, change) {
    const result = this.of(layout);
    if (result.moves !== undefined) return;
    change(result);
    this.write(LEVEL_PREFIX + layout, result);
  }

  /** @param {string} layout */
  addSecond(layout) {
    this.updateUnlessWon(layout, (result) => (result.seconds += 1));
  }

  /**
   * @param {string} layout
   * @param {Action} action
   */
  record(layout, { game, letters, loses }) {
    this.updateUnlessWon(layout, (result) => {
      const withoutRestart = result.play.replace(/N(\?*)$/, "$1");
      if (letters === "" && withoutRestart !== result.play && gameAfter(withoutRestart) === game) {
        result.play = withoutRestart;
        result.restarts = Math.max(0, result.restarts - 1);
      }
      // The recorded game differs from the one on the board if the level was opened again, or is also being
      // played in another tab. A return to the start and the game's tilts then keep the record playable.
      const recorded = gameAfter(result.play);
      if (recorded !== game) result.play += (recorded && "N") + game;
      result.play += letters;
      result.restarts += Number(letters === "N");
      result.undos += Number(letters === "Z");
      result.hints += Number(letters.startsWith("?"));
      result.losses += Number(loses);
    });
  }

  /**
   * @param {string} layout
   * @param {number} moves
   */
  win(layout, moves) {
    const result = this.of(layout);
    this.write(LEVEL_PREFIX + layout, { ...result, moves: Math.min(moves, result.moves ?? moves) });
  }

  /** @param {{number: number, title: string, layout: string}[]} levels */
  csv(levels) {
    const rows = levels.map(({ number, title, layout }) => {
      const { moves, restarts, hints, seconds, losses, undos, play } = this.of(layout);
      const outcome = [moves !== undefined, moves ?? "", restarts, hints, seconds];
      return `${[number, csvText(title), ...outcome, csvText(layout), losses, undos, play].join(",")}\n`;
    });
    return `level,title,solved,moves,restarts,hints,seconds,layout,losses,undos,play\n${rows.join("")}`;
  }
}

/**
 * Returns the tilts of the game that is on the board after `play`.
 * @param {string} play
 */
function gameAfter(play) {
  const tilts = [];
  for (const letter of play.slice(play.lastIndexOf("N") + 1)) {
    if (letter === "Z") tilts.pop();
    else if (letter !== "?") tilts.push(letter);
  }
  return tilts.join("");
}

/**
 * Escapes `text` as the program's own CSV tables do: it adds an apostrophe before anything that a spreadsheet
 * would run as a formula, and quotes the field if necessary.
 * @param {string} text
 */
function csvText(text) {
  const safe = text !== "-" && /^[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
