// The levels being edited. A draft belongs to its level, wherever that moves to in the file.

import { DraftStore, isUnsaved } from "./drafts.js";

/** @import { Anchor, Draft } from "./drafts.js" */
/** @import { Changed, Contents, FileLevel } from "./server.js" */

export class Workbook {
  /**
   * @param {Contents | null} file
   * @param {number} index of the level to open, unless this tab has been here before
   * @param {string} blank the layout for a level that the file cannot give
   */
  constructor(file, index, blank) {
    this.file = file;
    this.blank = blank;
    this.store = new DraftStore(file?.path ?? "");
    /** One for each level, and then any that have lost their level or are a second one for it. @type {Draft[]} */
    this.drafts = [];
    this.arrange(this.store.load());
    const { anchor, key } = this.store.place;
    const wanted = (anchor && this.find(anchor)) ?? index;
    this.draft =
      this.drafts.find((draft) => key && draft.key === key) ?? this.drafts[wanted] ?? this.drafts[0];
    // A tab that is frozen in the background gets no storage events, so it looks again as it closes.
    for (const type of ["storage", "pagehide"]) addEventListener(type, () => this.store.restore(this.drafts));
  }

  /** Whether Undo takes back a change to the file's levels, because that is newer than any edit. */
  get undoesChange() {
    const change = this.file?.undo;
    return Boolean(change && change.time >= (this.draft.times?.at(-1) ?? 0));
  }

  /**
   * Returns a level's number and title, for a sentence.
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

  /** Why the open draft cannot be saved. */
  get refusal() {
    const own = this.draft.level === null ? null : this.levels[this.draft.level];
    return this.file?.refusal ?? own?.refusal ?? null;
  }

  /** @returns {Anchor[]} for each level */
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
   * @param {Anchor} anchor
   * @returns {number | null} its level, if that is beyond doubt
   */
  find({ base, title, twins, nth }) {
    const alike = [...this.levels.keys()].filter((index) => twins > 0 && this.levels[index].layout === base);
    const named = alike.filter((index) => title !== null && this.levels[index].title === title);
    if (named.length === 1) return named[0];
    return alike.length === twins ? (alike[nth] ?? null) : null;
  }

  /**
   * Returns the level that an anchor's level has probably been changed into.
   * @param {Anchor} anchor
   * @returns {number | null}
   */
  successorOf({ title, index, count }) {
    const named = [...this.levels.keys()].filter((level) => title && this.levels[level].title === title);
    if (named.length === 1) return named[0];
    return index !== undefined && count === this.levels.length ? index : null;
  }

  /** @param {Draft[]} drafts those to keep, of which the first for a level gets its place */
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

  /** @param {Contents} file as it is now */
  takeIn(file) {
    const { draft, index } = this;
    this.file = file;
    const worked = this.drafts.filter(
      (other) => other !== draft && (isUnsaved(other) || other.earlier.length > 0),
    );
    this.arrange([draft, ...worked]);
    this.open(this.drafts.includes(draft) ? this.index : Math.min(index, this.drafts.length - 1));
  }

  /**
   * Before a level's creation is undone, makes any work that was saved in it an unsaved draft.
   * @param {Changed} changed
   * @param {string} created the layout that the level began with
   */
  keepWorkOnRemoved({ outcome }, created) {
    for (const draft of this.drafts) {
      if (draft.level !== null && !outcome.origins.includes(draft.level))
        draft.anchor = { ...draft.anchor, base: created };
    }
  }

  /**
   * Takes in a change that this page has made, so that no draft has to look for its level.
   * @param {Changed} changed the file as it is now, and where its levels have come from
   * @param {Draft} [saved] the draft that the change has saved
   */
  markChanged({ outcome, ...file }, saved) {
    this.file = file;
    const anchors = this.anchors();
    const places = new Map(outcome.origins.map((origin, level) => [origin, level]));
    /** @type {(draft: Draft) => number | null} */
    const levelOf = (draft) => {
      if (draft === saved) return outcome.level;
      const level = places.get(draft.level) ?? null;
      if (draft.level !== null || level === null) return level;
      // A draft goes back to its level when that is restored.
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
    this.takeIn(file);
  }

  /** @param {number} index */
  open(index) {
    this.draft = this.drafts[index];
    this.store.place = this.draft;
  }

  /**
   * @param {string} layout
   * @param {boolean} isNewStep false for the rest of a stroke, which is undone as one
   */
  edit(layout, isNewStep) {
    if (isNewStep) this.remember(this.draft, this.draft.layout);
    this.draft.undone = [];
    this.change(layout);
  }

  /**
   * Adds a layout for Undo to go back to.
   * @param {Draft} draft
   * @param {string} layout
   */
  remember(draft, layout) {
    draft.earlier.push(layout);
    (draft.times ??= []).push(Date.now());
  }

  /** @param {"undo" | "redo"} way */
  retrace(way) {
    const { draft } = this;
    const layout = (way === "undo" ? draft.earlier : draft.undone).pop();
    if (layout === undefined) return;
    if (way === "undo") {
      draft.times?.pop();
      draft.undone.push(draft.layout);
    } else this.remember(draft, draft.layout);
    this.change(layout);
  }

  /** @param {string} layout */
  change(layout) {
    this.draft.layout = layout;
    this.store.keep(this.draft);
    this.store.place = this.draft;
  }
}
