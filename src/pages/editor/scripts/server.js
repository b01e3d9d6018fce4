// Calls to the program behind the editor. `src/cli/editor/api.rs` is the other side.

/** @import { Atlas } from "../../scripts/player.js" */

/**
 * @typedef {{title: string | null, layout: string | null, error: string | null, refusal: string | null, warnings: string[]}} FileLevel
 * @typedef {object} Contents
 * @property {string} path
 * @property {string} version
 * @property {FileLevel[]} levels
 * @property {string | null} refusal why no level can be saved
 * @property {string | null} arrangingRefusal why levels cannot be added, copied, renamed, moved or deleted
 * @property {{action: string, time: number, created: string | null} | null} undo the latest change to the file
 * @typedef {Contents & {outcome: {origins: (number | null)[], level: number}}} Changed
 * @typedef {{edit: string, cells: number[][], moves: number | null, layout?: string}} Hint
 * @typedef {object} LiveAnalysis
 * @property {string} verdict
 * @property {string | null} solution
 * @property {string} remark
 * @property {string} why
 * @property {string} goal
 * @property {{label: string, value: string, meaning: string}[]} figures
 * @property {{svg: string, legend: string, caption: string}} panel
 * @property {Atlas} atlas
 * @typedef {object} Hints
 * @property {number | null} moves
 * @property {Hint[] | null} toggles
 * @property {{longest: Hint | null, safest: Hint | null, safe: boolean} | null} best
 * @typedef {object} Answers what each call gives
 * @property {{file: Contents | null, level: number, layout: string}} open
 * @property {{layout: string, warnings: string[]}} read
 * @property {LiveAnalysis} analyze
 * @property {Hints} hints
 * @property {Changed} save
 * @property {Changed} add
 * @property {Changed} rename
 * @property {Changed} duplicate
 * @property {Changed} move
 * @property {Changed} delete
 * @property {Changed} undo
 * @property {string} picture
 * @property {string} report
 * @typedef {{message: string, isTooLarge?: boolean, isCancelled?: boolean, isOffline?: boolean}} Problem
 * @typedef {{text?: string, title?: string | null, version?: string, level?: number, to?: number}} Call
 */

/** The program keeps the analyses of different tabs apart by this. */
const CALLER = String(Math.random());

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Call} call
 * @returns {Promise<{Ok: Answers[Route], Err?: undefined} | {Ok?: undefined, Err: Problem}>}
 */
export async function ask(route, call) {
  try {
    const response = await fetch(route, { method: "POST", body: JSON.stringify({ ...call, tab: CALLER }) });
    return response.ok ? await response.json() : { Err: { message: await response.text() } };
  } catch {
    return { Err: { message: "tiltgraph edit is no longer running", isOffline: true } };
  }
}
