// What a playtester has done on each level. It stays in this browser, unless they download it.

/**
 * The effort counts until the first win, and `moves` is the best of any.
 * @typedef {{moves?: number, restarts: number, hints: number, seconds: number}} Result
 * Levels are known by their layouts, so that results outlast a new order of the pack.
 * @typedef {{last?: string, results: Record<string, Result | undefined>}} Saved
 */

/** Where the browser keeps nothing, results last as long as the page. */
export class Results {
  /** @param {string} name of the pack */
  constructor(name) {
    this.key = `tiltgraph pack ${name}`;
    /** @type {Saved} */
    this.saved = { results: {} };
    this.load();
  }

  /** Another tab may have played meanwhile. */
  load() {
    try {
      this.saved = { results: {}, ...JSON.parse(localStorage.getItem(this.key) ?? "") };
    } catch {
      // There is nothing newer.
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
   * Also makes it the last level played.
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
      // The page still has them.
    }
  }

  /**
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
 * As the program's own tables have it: never a formula, and quoted if need be.
 * @param {string} text
 */
function csvText(text) {
  const safe = text !== "-" && /^[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
