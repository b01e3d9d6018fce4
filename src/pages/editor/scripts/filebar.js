// The editor's controls for its file. They list the levels, save them, and follow changes that are made
// outside the page.

import { element, enable, field, html, onClick } from "../../scripts/dom.js";
import { isUnsaved } from "./drafts.js";
import { judgeFormat } from "./edits.js";
import { warningSentences, notify } from "./notice.js";
import { ask } from "./server.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Call } from "./server.js" */
/** @import { Workbook } from "./workbook.js" */

export class FileBar {
  /**
   * @param {Workbook} workbook
   * @param {() => void} onOpen called when the page must show another board
   */
  constructor(workbook, onOpen) {
    this.workbook = workbook;
    this.onOpen = onOpen;
    /** The end of the queue of calls about the file. */
    this.lastCall = Promise.resolve();
    /** The `performance.now()` at which an outside change last put a different level on screen. */
    this.replacementTime = -Infinity;
    const levels = /** @type {HTMLSelectElement} */ (field("levels"));
    levels.addEventListener("change", () => this.open(levels.selectedIndex));
    onClick("previous", () => this.open(workbook.index - 1));
    onClick("next", () => this.open(workbook.index + 1));
    onClick("save", () => this.save());
    onClick("dismiss", () => notify(""));
    addEventListener("focus", () => this.enqueue(() => this.follow()));
    addEventListener("beforeunload", (event) => {
      if (workbook.drafts.some(isUnsaved)) event.preventDefault();
    });
  }

  /**
   * Runs `call` once every earlier call has finished. Calls about the file run one at a time, so that an
   * older answer never overwrites a newer one.
   * @param {() => Promise<void>} call
   */
  enqueue(call) {
    this.lastCall = this.lastCall.then(call, call);
  }

  /** @param {number} index */
  open(index) {
    this.workbook.open(index);
    this.warn();
    this.onOpen();
  }

  /** Shows what the user must know about the open draft before working on it, or else clears the notice. */
  warn() {
    const { draft, levels, refusal, index, file } = this.workbook;
    const own = draft.level === null ? undefined : levels[draft.level];
    /** @type {(words: string) => void} */
    const say = (words) => notify(`${words} ${warningSentences(own?.warnings ?? [])}`.trim());
    if (own?.error)
      say(`This level cannot be read (${own.error}). Mend it in a text editor; it cannot be saved here.`);
    else if (refusal) say(`This level cannot be saved here: ${refusal}. You can still download it.`);
    else if (!own && levels.length > 0) this.offerChoices(draft);
    else if (!own && file && draft.anchor.twins > 0)
      say("The file has gone, or is empty now. Save writes this level to it again.");
    else if (draft.level !== null && draft.level !== index)
      say(
        `This is a second draft of level ${draft.level + 1}, from another tab. Saving replaces that level.`,
      );
    else say("");
  }

  /**
   * Lets the user decide where to save a draft whose level has changed in the file, or has gone.
   * @param {Draft} draft
   */
  offerChoices(draft) {
    const { workbook } = this;
    const [version, level] = [workbook.file?.version, workbook.successorOf(draft.anchor)];
    /** @type {(level: number) => () => void} */
    const saveAs = (level) => () => this.enqueue(() => this.write(draft, level, version));
    const add = { "Add mine as a new level": saveAs(workbook.levels.length) };
    if (level === null) return notify("The level of this draft is no longer in the file.", add);
    return notify(`In the file, ${workbook.nameOf(level)} has changed since you began this draft.`, {
      [`Replace level ${level + 1} with mine`]: saveAs(level),
      ...add,
    });
  }

  sayReplaced() {
    const { draft } = this.workbook;
    const shown = draft.level === null ? "a draft" : this.workbook.nameOf(draft.level);
    notify(`The level that was open has changed in the file, or has gone. The page now shows ${shown}.`);
  }

  /** Reads the file again, and updates the page if the file has changed. */
  async follow() {
    const { workbook } = this;
    const answer = await ask("open", {});
    if (answer.Err && !answer.Err.isOffline) notify(`The file cannot be read now: ${answer.Err.message}.`);
    const file = answer.Ok?.file;
    if (!file || JSON.stringify(file) === JSON.stringify(workbook.file)) return;
    const { draft } = workbook;
    workbook.setFile(file);
    if (workbook.draft === draft) {
      this.warn();
      this.show();
    } else {
      this.replacementTime = performance.now();
      this.sayReplaced();
      this.onOpen();
    }
  }

  save() {
    const { workbook } = this;
    const { draft } = workbook;
    this.enqueue(async () => {
      await this.follow();
      if (!workbook.file) return notify("The editor has no file, so there is nowhere to save.");
      if (!workbook.drafts.includes(draft)) return undefined;
      if (draft.level === null && workbook.levels.length > 0) return this.offerChoices(draft);
      return this.write(draft, draft.level ?? 0, workbook.file.version);
    });
  }

  /**
   * Saves `draft` as a level of the file.
   * @param {Draft} draft
   * @param {number} level the index of the level to replace, or the number of levels to add a new one
   * @param {string | undefined} version the version of the file that `level` refers to
   */
  async write(draft, level, version) {
    const { workbook } = this;
    const replaced = draft.level === null ? workbook.levels[level]?.layout : undefined;
    const call = { text: judgeFormat(draft.layout), title: draft.anchor.title, version, level };
    const answer = await ask("save", call);
    if (answer.Err) return notify(`Not saved: ${answer.Err.message}. Your work is still here.`);
    const shown = workbook.draft.layout;
    if (replaced) workbook.remember(draft, replaced);
    workbook.applyChange(answer.Ok, draft);
    this.warn();
    return workbook.draft.layout === shown ? this.show() : this.onOpen();
  }

  /**
   * Asks the server to rearrange the levels of the file, and opens the level that was affected. Returns
   * whether the change was made.
   * @param {"add" | "rename" | "duplicate" | "move" | "delete" | "undo"} route
   * @param {Call} call
   * @param {string} [layout] an unsaved layout to give to the level that is opened
   */
  async change(route, call, layout) {
    const { workbook } = this;
    const created = route === "undo" ? workbook.file?.undo?.created : undefined;
    const answer = await ask(route, { ...call, version: workbook.file?.version });
    if (answer.Err) {
      notify(`The file is unchanged: ${answer.Err.message}.`);
      return false;
    }
    if (created) workbook.keepWorkOnRemoved(answer.Ok, created);
    workbook.applyChange(answer.Ok);
    workbook.open(answer.Ok.outcome.level);
    if (layout && layout !== workbook.draft.layout) workbook.edit(layout, false);
    this.open(workbook.index);
    return true;
  }

  /**
   * Undoes the latest change to the file's levels, unless that is no longer the change that the page knows.
   */
  undoChange() {
    const step = this.workbook.file?.undo;
    this.enqueue(async () => {
      await this.follow();
      if (!step || step.time !== this.workbook.file?.undo?.time)
        notify("The file has changed outside the editor, so that change cannot be undone.");
      else if (await this.change("undo", {})) notify(`You have undone ${step.action}.`);
    });
  }

  /**
   * Returns the reason why one of the five arranging buttons is off, or an empty string if it is on.
   * @param {string} button the button's id
   */
  refusalFor(button) {
    const { file, draft, levels } = this.workbook;
    if (file?.arrangingRefusal) return `Levels cannot be arranged here: ${file.arrangingRefusal}.`;
    if (button === "add") return "";
    if (draft.level === null) return "This draft is not in the file. Save it first.";
    const needsOthers = button === "move" || button === "delete";
    return needsOthers && levels.length === 1 ? "This is the file's only level." : "";
  }

  show() {
    const { file, drafts, draft, index, refusal } = this.workbook;
    element("file").hidden = file === null && drafts.length === 1;
    const options = element("levels").children;
    while (options.length > drafts.length) options[drafts.length].remove();
    for (const [place, other] of drafts.entries()) {
      const label = this.label(other, place);
      const option = options[place] ?? element("levels").appendChild(html("option"));
      if (option.textContent !== label) option.textContent = label;
    }
    /** @type {HTMLSelectElement} */ (field("levels")).selectedIndex = index;
    enable(element("previous"), index > 0);
    enable(element("next"), index < drafts.length - 1);
    enable(element("discard"), isUnsaved(draft));
    element("arrange").hidden = file === null;
    for (const button of element("arrange").children) {
      enable(button, !this.refusalFor(button.id));
      button.setAttribute("title", this.refusalFor(button.id));
    }
    element("arrange-refusal").textContent = this.refusalFor("add");
    enable(element("undo-edit"), draft.earlier.length > 0 || Boolean(file?.undo));
    element("undo-edit").title = this.workbook.undoesChange ? `Undo ${file?.undo?.action}` : "";
    enable(element("redo-edit"), draft.undone.length > 0);
    const isSaved = draft.level !== null && !isUnsaved(draft);
    enable(element("save"), !isSaved && !refusal);
    element("save").textContent = refusal ? "Locked" : isSaved ? "Saved" : "Save";
    element("save").title = refusal ?? "";
  }

  /**
   * Returns the text for `draft` in the drop-down list of levels.
   * @param {Draft} draft
   * @param {number} place the draft's index in that list
   */
  label(draft, place) {
    const { levels } = this.workbook;
    const { level, anchor } = draft;
    const name =
      level === place
        ? `${level + 1} of ${levels.length}`
        : level === null
          ? "Not in the file"
          : `Another draft of ${level + 1}`;
    const damage = level !== null && levels[level].error ? " (damaged)" : "";
    return `${isUnsaved(draft) ? "• " : ""}${name}${anchor.title ? `: ${anchor.title}` : ""}${damage}`;
  }
}
