// The editor's main script. It connects the canvas to the workbook, and requests a new analysis after each
// edit.

import { listenToArranging } from "./arrange.js";
import { Canvas } from "./canvas.js";
import {
  counted,
  dataAt,
  dialog,
  download,
  element,
  enable,
  field,
  html,
  isTyping,
  letterOf,
  onClick,
} from "../../scripts/dom.js";
import { emptyLevel, judgeFormat, layoutOf, resized } from "./edits.js";
import { FileBar } from "./filebar.js";
import { warningSentences, notify } from "./notice.js";
import { Player } from "../../scripts/player.js";
import { ask } from "./server.js";
import { GraphViewer } from "../../scripts/viewer.js";
import { Workbook } from "./workbook.js";

/** @import { Hint, Hints, LiveAnalysis, Problem } from "./server.js" */

const opening = await ask("open", {});
const FALLBACK_LAYOUT = "#####/#R..#/#...#/#..O#/#####";
const TOO_MANY_EDITS = "too many edits to try";
const workbook = new Workbook(
  opening.Ok?.file ?? null,
  opening.Ok?.level ?? 0,
  opening.Ok?.layout ?? FALLBACK_LAYOUT,
);
const canvas = new Canvas(workbook.draft.layout, edit);
const fileBar = new FileBar(workbook, refresh);
/** The analysis of the layout on the canvas, once it has arrived. @type {LiveAnalysis | undefined} */
let analysis;
/** The number of refreshes so far. An answer to a request from an earlier refresh is ignored. */
let revision = 0;
let isPlaying = false;

const editorViewer = new GraphViewer((node) => {
  const way = analysis?.atlas.ways[node];
  if (way === undefined) return;
  setPlaying(true);
  editorPlayer.jump(way);
});
const editorPlayer = new Player(
  { layout: workbook.draft.layout, goal: "" },
  {
    showsAnswers: () => analysis !== undefined,
    onChange: (trail) => editorViewer.mark(trail),
  },
);

/**
 * Makes `layout` the board of the open draft.
 * @param {string} layout
 * @param {boolean} isNewStep whether the change starts a new undo step
 */
function edit(layout, isNewStep = true) {
  workbook.edit(layout, isNewStep);
  notify("");
  setPlaying(false);
  refresh();
}

/** @param {string} words */
function sentence(words) {
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}

/** Shows the open draft, and then requests and shows its analysis and its hints. */
async function refresh() {
  const ownRevision = (revision += 1);
  const { layout } = workbook.draft;
  const text = judgeFormat(layout);
  analysis = undefined;
  canvas.show(layout);
  editorPlayer.open({ layout, goal: "" });
  showSuggestions("…");
  fileBar.show();
  showSize();
  document.body.dataset.state = "working";

  let answer = await ask("analyze", { text });
  // If an older request reached the server after this one, it has cancelled this one, so ask again.
  while (answer.Err?.isCancelled && ownRevision === revision) answer = await ask("analyze", { text });
  if (ownRevision !== revision) return;
  analysis = answer.Ok;
  if (analysis) editorPlayer.updatePuzzle({ layout, goal: analysis.goal, atlas: analysis.atlas });
  enable(element("mode-play"), !answer.Err || answer.Err.isTooLarge === true);
  if (answer.Err) return showProblem(answer.Err);
  showAnalysis(answer.Ok);

  const hints = await ask("hints", { text });
  if (ownRevision !== revision) return;
  canvas.showEffects(hints.Ok?.moves ?? null, hints.Ok?.toggles ?? []);
  showSuggestions(hints.Ok?.best ?? TOO_MANY_EDITS);
  document.body.dataset.state = "done";
}

/** @param {LiveAnalysis} found */
function showAnalysis({ verdict, solution, remark, why, figures, panel }) {
  element("verdict").textContent = verdict;
  element("solution").textContent = solution;
  element("remark").textContent = remark;
  const rows = figures.map(({ label, value, meaning }) =>
    html("div", html("dt", label), html("dd", html("b", value), ` ${meaning}`)),
  );
  element("figures").replaceChildren(...rows);
  // `innerHTML` is safe here, because the program wrote this markup and it holds none of the user's text.
  element("why").innerHTML = why;
  element("viewport").innerHTML = `<div class="sheet">${panel.svg}</div>`;
  element("notes").innerHTML = `<ul class="legend">${panel.legend}</ul>`;
  element("notes").appendChild(html("p", panel.caption)).className = "aside";
  editorViewer.reset();
  document.body.dataset.state = "analysed";
}

/** @param {Problem} problem */
function showProblem({ message, isTooLarge, isOffline }) {
  element("verdict").textContent = isOffline
    ? "No connection"
    : isTooLarge
      ? "Too large to follow live"
      : "Not finished";
  element("solution").textContent = "";
  const advice = isTooLarge ? " Editing and playing still work, and `tiltgraph analyze` goes further." : "";
  element("remark").textContent = sentence(message) + advice;
  for (const id of ["why", "figures", "viewport", "notes"]) element(id).replaceChildren();
  showSuggestions(isTooLarge ? TOO_MANY_EDITS : "needs an analysis");
  if (!isTooLarge) setPlaying(false);
  document.body.dataset.state = "done";
}

/**
 * Fills in the two buttons that suggest an edit.
 * @param {NonNullable<Hints["best"]> | string} found the best edits, or the reason why there are none
 */
function showSuggestions(found) {
  const [best, reason] = typeof found === "string" ? [undefined, found] : [found, undefined];
  /** @type {(id: string, hint: Hint | null | undefined, otherwise: string) => void} */
  const offer = (id, hint, otherwise) => {
    const cells = hint?.cells
      .map(([row, col]) => `r${row}c${col}`)
      .join(hint.edit.startsWith("move") ? " to " : "-");
    const words = hint && `${hint.edit.replaceAll("_", " ")} ${cells}: ${counted(hint.moves ?? 0, "move")}`;
    element(id).children[0].textContent = words ?? reason ?? otherwise;
    element(id).dataset.layout = hint?.layout ?? "";
    enable(element(id), Boolean(hint));
  };
  offer("lengthen", best?.longest, "no single edit makes it longer");
  offer("repair", best?.safest, best?.safe ? "there are none" : "no single edit does that");
}

/** @param {string | undefined} what */
async function downloadAs(what) {
  const text = judgeFormat(workbook.draft.layout);
  if (what === "board") download("board.txt", text);
  if (what !== "picture" && what !== "report") return;
  const button = element(`download-${what}`);
  if (button.getAttribute("aria-disabled") === "true") return;
  const label = button.textContent;
  button.textContent = `Making the ${what}…`;
  enable(button, false);
  const answer = await ask(what, { text });
  button.textContent = label;
  enable(button, true);
  if (answer.Err) notify(`The ${what} could not be made: ${answer.Err.message}.`);
  else download(what === "picture" ? "board.svg" : "report.html", answer.Ok);
}

/** @param {string} text */
async function usePasted(text) {
  const answer = await ask("read", { text });
  field("pasted").value = answer.Err ? text : "";
  element("paste-error").textContent = answer.Err ? sentence(answer.Err.message) : "";
  if (answer.Err) {
    if (!dialog("paste").open) dialog("paste").showModal();
    return;
  }
  dialog("paste").close();
  edit(answer.Ok.layout);
  if (answer.Ok.warnings.length > 0) notify(warningSentences(answer.Ok.warnings));
}

/** @param {boolean} wanted */
function setPlaying(wanted) {
  if (wanted === isPlaying) return;
  isPlaying = wanted;
  notify("");
  for (const part of document.querySelectorAll(".editing")) part.toggleAttribute("hidden", wanted);
  for (const part of document.querySelectorAll(".playing")) part.toggleAttribute("hidden", !wanted);
  element("mode-edit").setAttribute("aria-pressed", String(!wanted));
  element("mode-play").setAttribute("aria-pressed", String(wanted));
  editorPlayer.interrupt();
  element(wanted ? "table" : "canvas").focus({ preventScroll: true });
}

/** @param {"undo" | "redo"} way */
function undoOrRedo(way) {
  if (way === "undo" && workbook.undoesChange) return fileBar.undoChange();
  workbook.undoOrRedo(way);
  notify("");
  return refresh();
}

function resize() {
  const fields = ["rows", "cols"].map(field);
  const [rows, cols] = fields.map((size) => Number(size.value));
  if (fields.every((size) => size.checkValidity())) return edit(layoutOf(resized(canvas.level, rows, cols)));
  notify("A board has from 3 to 66 rows and columns, with its outer wall.");
  return showSize();
}

function showSize() {
  field("rows").value = String(canvas.level.rows);
  field("cols").value = String(canvas.level.cols);
}

listenToArranging(fileBar);
onClick("mode-edit", () => setPlaying(false));
onClick("mode-play", () => setPlaying(true));
onClick("undo-edit", () => undoOrRedo("undo"));
onClick("redo-edit", () => undoOrRedo("redo"));
onClick("clear", () => edit(layoutOf(emptyLevel(canvas.level.rows, canvas.level.cols))));
onClick("discard", () => edit(workbook.draft.anchor.base));
onClick("open-paste", () => dialog("paste").showModal());
onClick("use-pasted", () => usePasted(field("pasted").value));
onClick("cancel-paste", () => dialog("paste").close());
for (const id of ["lengthen", "repair"]) onClick(id, () => edit(element(id).dataset.layout ?? ""));
for (const id of ["rows", "cols"]) element(id).addEventListener("change", resize);
document.addEventListener("click", (event) => downloadAs(dataAt(event, "download")));
document.addEventListener("paste", (event) => {
  if (!isTyping(event)) usePasted(event.clipboardData?.getData("text/plain") ?? "");
});
document.addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? letterOf(event) : "";
  const way = key === "Y" || event.shiftKey ? "redo" : "undo";
  if (key === "S") {
    // Leaving a size field applies the number that was typed in it.
    if (isTyping(event) && !dialog("paste").open) element("canvas").focus({ preventScroll: true });
    fileBar.save();
  } else if ((key !== "Z" && key !== "Y") || isTyping(event)) return;
  else if (!isPlaying) undoOrRedo(way);
  else if (way === "undo") editorPlayer.undo();
  event.preventDefault();
});

fileBar.open(workbook.index);
if (opening.Err) notify(`The file cannot be opened: ${opening.Err.message}.`);
