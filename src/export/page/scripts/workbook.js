// The levels being edited. A draft belongs to its level, wherever that moves to in the file.

import { DraftStore, isUnsaved } from "./drafts.js";

/** @import { Anchor, Draft } from "./drafts.js" */
/** @import { Contents, FileLevel } from "./server.js" */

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

  /** @param {Draft[]} drafts those to keep, of which the first for a level gets its place */
  arrange(drafts) {
    const anchors = this.anchors();
    /** @type {(Draft | undefined)[]} */
    const placed = [];
    const others = [];
    for (const draft of drafts) {
      draft.level = this.find(draft.anchor);
      if (draft.level !== null) draft.anchor = anchors[draft.level];
      if (draft.level !== null && !placed[draft.level]) placed[draft.level] = draft;
      else if (isUnsaved(draft)) others.push(draft);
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
   * Takes in a change that this page has made, so that no draft has to look for its level.
   * @param {Contents} file as it is now
   * @param {(draft: Draft) => number | null} levelOf where each draft's level is in it
   * @param {Draft} [saved]
   */
  markChanged(file, levelOf, saved) {
    this.file = file;
    const anchors = this.anchors();
    for (const draft of this.drafts) {
      draft.level = levelOf(draft);
      const anchor = draft.level === null ? { ...draft.anchor, twins: 0 } : anchors[draft.level];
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
    if (isNewStep) this.draft.earlier.push(this.draft.layout);
    this.draft.undone = [];
    this.change(layout);
  }

  /** @param {"undo" | "redo"} way */
  retrace(way) {
    const { earlier, undone } = this.draft;
    const [from, to] = way === "undo" ? [earlier, undone] : [undone, earlier];
    const layout = from.pop();
    if (layout === undefined) return;
    to.push(this.draft.layout);
    this.change(layout);
  }

  /** @param {string} layout */
  change(layout) {
    this.draft.layout = layout;
    this.store.keep(this.draft);
    this.store.place = this.draft;
  }
}
