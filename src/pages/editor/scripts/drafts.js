// Keeps unsaved work in the browser's local storage.
//
// A draft is the working copy of one level, with its undo history. Each unsaved draft is stored under a key
// of its own, which ends with the id of the tab that wrote it.

/**
 * What is needed to find a draft's level again after the file has changed. `base` and `title` are the level's
 * layout and title in the file. `twins` is the number of levels that had that layout, including this one, or
 * 0 if the draft has no readable level. `nth` is the level's index among those twins. `index` is its index in
 * the file, which had `count` levels. Both indices count from 0.
 * @typedef {{base: string, title: string | null, twins: number, nth: number, index?: number, count?: number}} Anchor
 */

/**
 * @typedef {object} Draft
 * @property {Anchor} anchor
 * @property {number | null} level the level's index in the file as last read, or `null` if it is not there
 * @property {string} layout the board with the user's edits
 * @property {string[]} earlier the layouts that Undo goes back to, with the latest last
 * @property {number[]} [times] when the last entries of `earlier` were added, in milliseconds since 1970
 * @property {string[]} undone the layouts that Redo brings back
 * @property {string} [key] the draft's key in local storage, if it is stored
 */

/** The number of undo steps, and of redo steps, that are stored with a draft and so survive a reload. */
const STORED_STEPS = 50;

/** @param {Draft} draft */
export function isUnsaved(draft) {
  return draft.layout !== draft.anchor.base;
}

/**
 * The stored drafts of one file. If storage is unavailable, editing still works, and closing the tab still
 * warns about unsaved work.
 */
export class DraftStore {
  /** @param {string} path */
  constructor(path) {
    this.prefix = `tiltgraph draft ${JSON.stringify(path)} `;
    /** This tab's id, which survives a reload. */
    this.tab = this.place.tab ?? String(Math.random());
  }

  /**
   * Stores again each of `drafts` that this tab wrote and that another tab has since removed from storage, by
   * saving or discarding it.
   * @param {Draft[]} drafts
   */
  restore(drafts) {
    for (const draft of drafts) {
      if (draft.key?.endsWith(` ${this.tab}`) && localStorage.getItem(draft.key) === null) this.keep(draft);
    }
  }

  /**
   * Returns the file's stored drafts from all tabs, with the newest first.
   * @returns {Draft[]}
   */
  load() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return keys
        .sort()
        .reverse()
        .map((key) => ({ ...JSON.parse(localStorage.getItem(key) ?? ""), key }));
    } catch {
      return [];
    }
  }

  /**
   * Stores `draft` if it is unsaved, and removes its previous copy. Each call uses a new key, so two tabs
   * that edit the same stored draft produce two drafts instead of overwriting each other.
   * @param {Draft} draft
   */
  keep(draft) {
    const { anchor, layout, key: oldKey } = draft;
    const [earlier, undone] = [draft.earlier, draft.undone].map((steps) => steps.slice(-STORED_STEPS));
    const times = draft.times?.slice(-STORED_STEPS);
    const key = isUnsaved(draft) ? `${this.prefix}${Date.now()} ${Math.random()} ${this.tab}` : undefined;
    try {
      if (key) localStorage.setItem(key, JSON.stringify({ anchor, layout, earlier, times, undone }));
      if (oldKey) localStorage.removeItem(oldKey);
      draft.key = key;
    } catch {
      // Storage is unavailable or full, so any previous copy stays.
    }
  }

  /**
   * This tab's id, and the anchor and key of its open draft. They are kept in session storage, so that a
   * reload opens the same draft.
   * @returns {{anchor?: Anchor, key?: string, tab?: string}}
   */
  get place() {
    try {
      return JSON.parse(sessionStorage.getItem(this.prefix) ?? "{}");
    } catch {
      return {};
    }
  }

  set place({ anchor, key }) {
    try {
      sessionStorage.setItem(this.prefix, JSON.stringify({ anchor, key, tab: this.tab }));
    } catch {
      // Without session storage, a reload opens the level that the editor started on.
    }
  }
}
