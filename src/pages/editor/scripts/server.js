// Requests to the editor's server. `src/cli/editor/api.rs` answers them, and the types here mirror its JSON.

/** @import { Atlas } from "../../scripts/player.js" */

/**
 * @typedef {{title: string | null, layout: string | null, error: string | null, refusal: string | null, warnings: string[]}} FileLevel
 * @typedef {object} Contents
 * @property {string} path
 * @property {string} version
 * @property {FileLevel[]} levels
 * @property {string | null} refusal why no level can be saved
 * @property {string | null} arrangingRefusal why levels cannot be added, copied, renamed, moved or deleted
 * @property {{action: string, time: number, created: string | null} | null} undo the latest undoable change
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
 * @typedef {object} Answers the type that each route returns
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

/** Identifies this tab to the server, so that a new analysis cancels only this tab's earlier ones. */
const TAB_ID = String(Math.random());

/**
 * Posts `call` to `route`, and returns the answer as `Ok` or the problem as `Err`. It never throws.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Call} call
 * @returns {Promise<{Ok: Answers[Route], Err?: undefined} | {Ok?: undefined, Err: Problem}>}
 */
export async function ask(route, call) {
  try {
    const response = await fetch(route, { method: "POST", body: JSON.stringify({ ...call, tab: TAB_ID }) });
    return response.ok ? await response.json() : { Err: { message: await response.text() } };
  } catch {
    return { Err: { message: "tiltgraph edit is no longer running", isOffline: true } };
  }
}
