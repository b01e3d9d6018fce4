// The levels being edited: each with its history, and kept in the browser until it is saved.

/** @import { Contents } from "./server.js" */

/**
 * `base` is the level as the file had it when the edits began.
 * @typedef {{layout: string, base: string | null, undone: string[], earlier: string[]}} Draft
 * @typedef {{index: number, drafts: Record<number, Draft | undefined>}} Stored
 */

/** The steps of each level's history that survive a reload. */
const STORED_STEPS = 50;

export class Workbook {
  /**
   * @param {Contents | null} file
   * @param {number} index of the level to open, unless this tab has been here before
   * @param {string} blank the layout for a level that the file cannot give
   */
  constructor(file, index, blank) {
    this.file = file;
    this.blank = blank;
    this.key = `tiltgraph ${file?.path ?? ""}`;
    /** @type {Stored["drafts"]} */
    this.drafts = {};
    this.index = index;
    try {
      this.drafts = JSON.parse(localStorage.getItem(this.key) ?? "{}");
      this.index = Math.min(this.count - 1, Number(sessionStorage.getItem(this.key) ?? index));
    } catch {
      // Where the browser keeps nothing, editing still works.
    }
  }

  get count() {
    return Math.max(1, this.file?.levels.length ?? 0);
  }

  /** @param {number} index */
  saved(index) {
    return this.file?.levels[index]?.layout ?? null;
  }

  /** @returns {Draft} */
  get draft() {
    const base = this.saved(this.index);
    return (this.drafts[this.index] ??= { layout: base ?? this.blank, base, undone: [], earlier: [] });
  }

  /** @param {number} index */
  isUnsaved(index) {
    const draft = this.drafts[index];
    return (
      draft !== undefined &&
      draft.layout !== this.saved(index) &&
      draft.earlier.length + draft.undone.length > 0
    );
  }

  /** Whether the file's level is no longer the one that the draft was made from. */
  get isOvertaken() {
    return this.draft.base !== this.saved(this.index);
  }

  /** @param {number} index */
  open(index) {
    this.index = index;
    this.store();
  }

  /**
   * @param {string} layout
   * @param {boolean} isNewStep false for the rest of a stroke, which is undone as one
   */
  edit(layout, isNewStep) {
    if (isNewStep) this.draft.earlier.push(this.draft.layout);
    this.draft.layout = layout;
    this.draft.undone = [];
    this.store();
  }

  /** @param {"undo" | "redo"} way */
  retrace(way) {
    const { earlier, undone } = this.draft;
    const [from, to] = way === "undo" ? [earlier, undone] : [undone, earlier];
    const layout = from.pop();
    if (layout === undefined) return;
    to.push(this.draft.layout);
    this.draft.layout = layout;
    this.store();
  }

  /** Takes the file's level in place of the draft, which Undo brings back. */
  takeSaved() {
    this.draft.base = this.saved(this.index);
    this.edit(this.draft.base ?? this.blank, true);
  }

  /**
   * @param {Contents} file as it is after saving
   * @param {number} index of the level saved
   */
  markSaved(file, index) {
    this.file = file;
    const draft = this.drafts[index];
    if (draft) draft.base = this.saved(index);
    this.store();
  }

  /** @returns {boolean} whether the browser took it */
  store() {
    /** @type {Stored["drafts"]} */
    const unsaved = {};
    for (const [index, draft] of Object.entries(this.drafts)) {
      if (draft && this.isUnsaved(Number(index))) {
        unsaved[Number(index)] = {
          ...draft,
          earlier: draft.earlier.slice(-STORED_STEPS),
          undone: draft.undone.slice(-STORED_STEPS),
        };
      }
    }
    try {
      sessionStorage.setItem(this.key, String(this.index));
      localStorage.setItem(this.key, JSON.stringify(unsaved));
      return true;
    } catch {
      return false;
    }
  }
}
