// The editor's file: the list of its levels, saving, and following changes made outside.

import { element, enable, field, html, onClick } from "./dom.js";
import { isUnsaved } from "./drafts.js";
import { judgeFormat } from "./edits.js";
import { ask } from "./server.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Workbook } from "./workbook.js" */

/** @param {string} words nothing, to take the notice away */
export function notify(words) {
  element("notice").hidden = !words;
  element("notice-text").textContent = words;
}

/** @param {string[]} warnings the reader's */
export function doubts(warnings) {
  return warnings.map((warning) => `Check ${warning}.`).join(" ");
}

export class FileBar {
  /**
   * @param {Workbook} workbook
   * @param {() => void} onOpen called when another board is to be shown
   */
  constructor(workbook, onOpen) {
    this.workbook = workbook;
    this.onOpen = onOpen;
    /** Calls about the file go one at a time, so that no answer is older than the page. */
    this.lastCall = Promise.resolve();
    const levels = /** @type {HTMLSelectElement} */ (field("levels"));
    levels.addEventListener("change", () => this.open(levels.selectedIndex));
    onClick("previous", () => this.open(workbook.index - 1));
    onClick("next", () => this.open(workbook.index + 1));
    onClick("save", () => this.save());
    onClick("dismiss", () => notify(""));
    addEventListener("focus", () => this.inTurn(() => this.follow()));
    addEventListener("beforeunload", (event) => {
      if (workbook.drafts.some(isUnsaved)) event.preventDefault();
    });
  }

  /** @param {() => Promise<void>} call */
  inTurn(call) {
    this.lastCall = this.lastCall.then(call, call);
  }

  /** @param {number} index */
  open(index) {
    this.workbook.open(index);
    notify(this.warning());
    this.onOpen();
  }

  /** What must be known about the open draft before working on it. */
  warning() {
    const { draft, levels } = this.workbook;
    const warnings = draft.level === null ? [] : levels[draft.level].warnings;
    return `${this.hindrance()} ${doubts(warnings)}`.trim();
  }

  hindrance() {
    const { draft, levels, refusal, index } = this.workbook;
    const error = draft.level === null ? null : levels[draft.level].error;
    if (error)
      return `This level cannot be read (${error}). Mend it in a text editor; it cannot be saved here.`;
    if (refusal) return `This level cannot be saved here: ${refusal}. You can still download it.`;
    if (draft.level === null && levels.length > 0)
      return "The level of this draft has changed in the file, or has gone. Saving adds it as a new level.";
    if (draft.level !== null && draft.level !== index)
      return `This is a second draft of level ${draft.level + 1}, from another tab. Saving replaces that level.`;
    return "";
  }

  /** Takes in the file if it has changed. */
  async follow() {
    const { workbook } = this;
    const file = (await ask("open", {})).Ok?.file;
    if (!file || JSON.stringify(file) === JSON.stringify(workbook.file)) return;
    const { draft } = workbook;
    workbook.takeIn(file);
    notify(this.warning());
    if (workbook.draft === draft) this.show();
    else this.onOpen();
  }

  save() {
    const { workbook } = this;
    const { draft } = workbook;
    const text = judgeFormat(draft.layout);
    this.inTurn(async () => {
      const wasInFile = draft.level !== null;
      await this.follow();
      if (!workbook.file) return notify("The editor has no file, so there is nowhere to save.");
      // The notice says that its level has gone, and the user chooses anew.
      if (wasInFile && draft.level === null) return undefined;
      const level = draft.level ?? workbook.levels.length;
      const answer = await ask("save", { text, version: workbook.file.version, level });
      if (answer.Err) return notify(`Not saved: ${answer.Err.message}. Your work is still here.`);
      const shown = workbook.draft.layout;
      workbook.markChanged(answer.Ok, (other) => (other === draft ? level : other.level), draft);
      notify(this.warning());
      return workbook.draft.layout === shown ? this.show() : this.onOpen();
    });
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
    enable(element("add"), !file?.refusal);
    for (const id of ["duplicate", "rename"]) enable(element(id), draft.level !== null && !refusal);
    for (const id of ["move", "delete"])
      enable(element(id), draft.level !== null && !refusal && this.workbook.levels.length > 1);
    const isSaved = draft.level !== null && !isUnsaved(draft);
    enable(element("save"), !isSaved && !refusal);
    element("save").textContent = refusal ? "Locked" : isSaved ? "Saved" : "Save";
    element("save").title = refusal ?? "";
  }

  /**
   * @param {Draft} draft
   * @param {number} place in the list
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
