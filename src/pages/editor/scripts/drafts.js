// Unsaved work in the browser's storage. Each draft has a key of its own, which ends with its tab's name.

/**
 * How a level is found again after the file has changed: by its layout, which `twins` levels had
 * and this one as the `nth` from 0, and by its title. It was level `index` among `count`.
 * @typedef {{base: string, title: string | null, twins: number, nth: number, index?: number, count?: number}} Anchor
 * @typedef {object} Draft
 * @property {Anchor} anchor
 * @property {number | null} level its index in the file as last read, or `null` if it is not there
 * @property {string} layout
 * @property {string[]} earlier the layouts that Undo goes back to
 * @property {number[]} [times] when each of the latest of those was edited, in milliseconds since 1970
 * @property {string[]} undone the layouts that Redo goes on to
 * @property {string} [key] where it is stored
 */

/** The steps of each draft's history that survive a reload. */
const STORED_STEPS = 50;

/** @param {Draft} draft */
export function isUnsaved(draft) {
  return draft.layout !== draft.anchor.base;
}

/** Where the browser keeps nothing, editing still works, and closing the tab still warns. */
export class DraftStore {
  /** @param {string} path */
  constructor(path) {
    this.prefix = `tiltgraph draft ${JSON.stringify(path)} `;
    /** This tab's name, which lasts over a reload. */
    this.tab = this.place.tab ?? String(Math.random());
  }

  /**
   * Stores again any draft that this tab wrote and another tab has saved or discarded.
   * @param {Draft[]} drafts
   */
  restore(drafts) {
    for (const draft of drafts) {
      if (draft.key?.endsWith(` ${this.tab}`) && localStorage.getItem(draft.key) === null) this.keep(draft);
    }
  }

  /** @returns {Draft[]} the newest first */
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
   * Each change takes a new key, so two tabs that go on from one draft make two.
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
      // The older copy stays.
    }
  }

  /** @returns {{anchor?: Anchor, key?: string, tab?: string}} what this tab had open before a reload */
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
      // A reload opens the first level.
    }
  }
}
