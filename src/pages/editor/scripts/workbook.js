// The workbook holds the file's levels and a draft of each. A draft follows its level when the level moves in
// the file. `drafts.js` defines drafts and their anchors.

import { DraftStore, isUnsaved } from "./drafts.js";

/** @import { Anchor, Draft } from "./drafts.js" */
/** @import { Changed, Contents, FileLevel } from "./server.js" */

export class Workbook {
  /**
   * @param {Contents | null} file
   * @param {number} index the level to open, unless this tab had another one open before a reload
   * @param {string} blank the layout to use for a damaged level, or if the file has no levels
   */
  constructor(file, index, blank) {
    this.file = file;
    this.blank = blank;
    this.store = new DraftStore(file?.path ?? "");
    /**
     * One draft for each level, in the file's order. After those come any drafts whose level has gone, and
     * any further drafts of a level that already has one.
     * @type {Draft[]}
     */
    this.drafts = [];
    this.arrange(this.store.load());
    const { anchor, key } = this.store.place;
    const wanted = (anchor && this.find(anchor)) ?? index;
    this.draft =
      this.drafts.find((draft) => key && draft.key === key) ?? this.drafts[wanted] ?? this.drafts[0];
    // Another tab may remove this tab's drafts from storage. A tab that is frozen in the background gets no
    // storage events, so it also checks when it closes.
    for (const type of ["storage", "pagehide"]) addEventListener(type, () => this.store.restore(this.drafts));
  }

  /** Whether Undo would take back a change to the file's levels, because the open draft has no later edit. */
  get undoesChange() {
    const change = this.file?.undo;
    return Boolean(change && change.time >= (this.draft.times?.at(-1) ?? 0));
  }

  /**
   * Returns a name such as "level 2 (Title)" for the level with the index `level`, to use in a sentence.
   * @param {number} level
   */
  nameOf(level) {
    const { title } = this.levels[level];
    return `level ${level + 1}${title ? ` (${title})` : ""}`;
  }

  /** @returns {FileLevel[]} */
  get levels() {
    return this.file?.levels ?? [];
  }

  get index() {
    return this.drafts.indexOf(this.draft);
  }

  /** The reason why the open draft cannot be saved, or `null` if it can be. */
  get refusal() {
    const own = this.draft.level === null ? null : this.levels[this.draft.level];
    return this.file?.refusal ?? own?.refusal ?? null;
  }

  /**
   * Returns an anchor for each level of the file.
   * @returns {Anchor[]}
   */
  anchors() {
    /** @type {Map<string | null, number>} */
    const counts = new Map();
    const places = this.levels.map(({ layout }) => {
      const nth = counts.get(layout) ?? 0;
      counts.set(layout, nth + 1);
      return nth;
    });
    return this.levels.map(({ layout, title }, index) => ({
      base: layout ?? this.blank,
      title,
      twins: layout === null ? 0 : (counts.get(layout) ?? 0),
      nth: places[index],
      index,
      count: this.levels.length,
    }));
  }

  /**
   * Returns the index of the level that `anchor` refers to, or `null` if it has gone or is ambiguous.
   *
   * The level must still have the anchor's layout. If exactly one such level has the anchor's title, it is
   * chosen. Otherwise the `nth` is chosen, provided that the number of such levels has not changed.
   * @param {Anchor} anchor
   * @returns {number | null}
   */
  find({ base, title, twins, nth }) {
    const alike = [...this.levels.keys()].filter((index) => twins > 0 && this.levels[index].layout === base);
    const named = alike.filter((index) => title !== null && this.levels[index].title === title);
    if (named.length === 1) return named[0];
    return alike.length === twins ? (alike[nth] ?? null) : null;
  }

  /**
   * Guesses which level `anchor` refers to when its layout has changed. Returns the index of the only level
   * with the same title, or else the old index if the number of levels is unchanged, or else `null`.
   * @param {Anchor} anchor
   * @returns {number | null}
   */
  successorOf({ title, index, count }) {
    const named = [...this.levels.keys()].filter((level) => title && this.levels[level].title === title);
    if (named.length === 1) return named[0];
    return index !== undefined && count === this.levels.length ? index : null;
  }

  /**
   * Rebuilds `this.drafts` by matching `drafts` to the file's levels. The first draft that matches a level
   * takes that level's place, and a level with no match gets a fresh draft. Other drafts go at the end if
   * they are unsaved.
   * @param {Draft[]} drafts
   */
  arrange(drafts) {
    const anchors = this.anchors();
    /** @type {(Draft | undefined)[]} */
    const placed = [];
    const others = [];
    for (const draft of drafts) {
      const successor = this.successorOf(draft.anchor);
      // The draft may have been saved from another tab.
      const isSaved =
        draft.anchor.twins > 0 && successor !== null && anchors[successor].base === draft.layout;
      draft.level = this.find(draft.anchor) ?? (isSaved ? successor : null);
      if (draft.level !== null) draft.anchor = anchors[draft.level];
      if (draft.key && !isUnsaved(draft)) this.store.keep(draft);
      if (draft.level !== null && !placed[draft.level]) placed[draft.level] = draft;
      else if (isUnsaved(draft) || (this.levels.length === 0 && draft === this.draft)) others.push(draft);
    }
    /** @type {(anchor: Anchor, level: number | null) => Draft} */
    const fresh = (anchor, level) => ({ anchor, level, layout: anchor.base, earlier: [], undone: [] });
    this.drafts = [...anchors.map((anchor, level) => placed[level] ?? fresh(anchor, level)), ...others];
    if (this.drafts.length === 0)
      this.drafts.push(fresh({ base: this.blank, title: null, twins: 0, nth: 0 }, null));
  }

  /**
   * Replaces the file's contents with `file`, and matches the drafts to its levels again.
   * @param {Contents} file
   */
  setFile(file) {
    const { draft, index } = this;
    this.file = file;
    const worked = this.drafts.filter(
      (other) => other !== draft && (isUnsaved(other) || other.earlier.length > 0),
    );
    this.arrange([draft, ...worked]);
    this.open(this.drafts.includes(draft) ? this.index : Math.min(index, this.drafts.length - 1));
  }

  /**
   * Keeps the work on a level that Undo has removed by taking back its creation. The level's draft is
   * compared with `created` from now on, so any edits, even saved ones, make it an unsaved draft.
   * @param {Changed} changed
   * @param {string} created the layout that the level was created with
   */
  keepWorkOnRemoved({ outcome }, created) {
    for (const draft of this.drafts) {
      if (draft.level !== null && !outcome.origins.includes(draft.level))
        draft.anchor = { ...draft.anchor, base: created };
    }
  }

  /**
   * Updates the drafts after this page has changed the file. The server reports each level's previous index,
   * so the drafts follow their levels without a search.
   * @param {Changed} changed the file's new contents, and the previous index of each level
   * @param {Draft} [saved] the draft that the change saved, if it was a save
   */
  applyChange({ outcome, ...file }, saved) {
    this.file = file;
    const anchors = this.anchors();
    const places = new Map(outcome.origins.map((origin, level) => [origin, level]));
    /** @type {(draft: Draft) => number | null} */
    const levelOf = (draft) => {
      if (draft === saved) return outcome.level;
      const level = places.get(draft.level) ?? null;
      if (draft.level !== null || level === null) return level;
      // This draft has no level, and the change has added one. If the new level matches the draft's anchor,
      // it is the draft's own level, which Undo has restored.
      const { base, title } = anchors[level];
      return base === draft.anchor.base && title === draft.anchor.title ? level : null;
    };
    for (const draft of this.drafts) {
      draft.level = levelOf(draft);
      const anchor = draft.level === null ? { ...draft.anchor, twins: 0, count: 0 } : anchors[draft.level];
      if (JSON.stringify(anchor) === JSON.stringify(draft.anchor)) continue;
      if (draft !== saved && !isUnsaved(draft)) draft.layout = anchor.base;
      draft.anchor = anchor;
      if (draft.key || isUnsaved(draft)) this.store.keep(draft);
    }
    this.setFile(file);
  }

  /** @param {number} index */
  open(index) {
    this.draft = this.drafts[index];
    this.store.place = this.draft;
  }

  /**
   * Makes `layout` the board of the open draft, and clears the redo history.
   * @param {string} layout
   * @param {boolean} isNewStep false for the later changes of a stroke, so that Undo takes it back whole
   */
  edit(layout, isNewStep) {
    if (isNewStep) this.remember(this.draft, this.draft.layout);
    this.draft.undone = [];
    this.change(layout);
  }

  /**
   * Adds `layout` to the undo history of `draft`.
   * @param {Draft} draft
   * @param {string} layout
   */
  remember(draft, layout) {
    draft.earlier.push(layout);
    (draft.times ??= []).push(Date.now());
  }

  /** @param {"undo" | "redo"} way */
  undoOrRedo(way) {
    const { draft } = this;
    const layout = (way === "undo" ? draft.earlier : draft.undone).pop();
    if (layout === undefined) return;
    if (way === "undo") {
      draft.times?.pop();
      draft.undone.push(draft.layout);
    } else this.remember(draft, draft.layout);
    this.change(layout);
  }

  /**
   * Sets the layout of the open draft and stores the draft, without touching its history.
   * @param {string} layout
   */
  change(layout) {
    this.draft.layout = layout;
    this.store.keep(this.draft);
    this.store.place = this.draft;
  }
}
