// A playtester's results for each level of a pack. They stay in the browser unless the playtester downloads
// them.

/**
 * The result of one level. `moves` is the fewest moves of any win, and is absent until the level is won.
 * `restarts`, `hints` and `seconds` stop counting at the first win.
 * @typedef {{moves?: number, restarts: number, hints: number, seconds: number}} Result
 */

/**
 * What is stored for a pack. Levels are identified by their layouts, so that results survive a reordering of
 * the pack. `last` is the layout of the level that was played last.
 * @typedef {{last?: string, results: Record<string, Result | undefined>}} Saved
 */

/** Keeps results in local storage. If that is unavailable, they last only as long as the page. */
export class Results {
  /** @param {string} name the name of the pack */
  constructor(name) {
    this.key = `tiltgraph pack ${name}`;
    /** @type {Saved} */
    this.saved = { results: {} };
    this.load();
  }

  /** Reads the stored results again, since another tab may have changed them. */
  load() {
    try {
      this.saved = { results: {}, ...JSON.parse(localStorage.getItem(this.key) ?? "") };
    } catch {
      // Nothing is stored or readable, so the results in memory stay.
    }
  }

  /**
   * @param {string} layout
   * @returns {Result}
   */
  of(layout) {
    return this.saved.results[layout] ?? { restarts: 0, hints: 0, seconds: 0 };
  }

  /**
   * Applies `change` to the result of the level with `layout`, marks that level as the last one played, and
   * stores the results.
   * @param {string} layout
   * @param {(result: Result) => void} [change]
   */
  update(layout, change) {
    this.load();
    const result = this.of(layout);
    change?.(result);
    this.saved.results[layout] = result;
    this.saved.last = layout;
    try {
      localStorage.setItem(this.key, JSON.stringify(this.saved));
    } catch {
      // Storage is unavailable or full, but the results are still in memory.
    }
  }

  /**
   * Adds one to the counter `effort` of the level with `layout`, unless that level has already been won.
   * @param {string} layout
   * @param {"restarts" | "hints" | "seconds"} effort
   */
  count(layout, effort) {
    this.update(layout, (result) => (result[effort] += result.moves === undefined ? 1 : 0));
  }

  /**
   * @param {string} layout
   * @param {number} moves
   */
  win(layout, moves) {
    this.update(layout, (result) => (result.moves = Math.min(moves, result.moves ?? moves)));
  }

  /** @param {{number: number, title: string, layout: string}[]} levels */
  csv(levels) {
    this.load();
    const rows = levels.map(({ number, title, layout }) => {
      const { moves, restarts, hints, seconds } = this.of(layout);
      return `${number},${csvText(title)},${moves !== undefined},${moves ?? ""},${restarts},${hints},${seconds}\n`;
    });
    return `level,title,solved,moves,restarts,hints,seconds\n${rows.join("")}`;
  }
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
