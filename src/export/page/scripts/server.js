// Calls to the program behind the editor. `src/cli/editor/api.rs` is the other side.

/** @import { Atlas } from "./player.js" */

/**
 * @typedef {{title: string | null, layout: string | null, error: string | null, refusal: string | null, warnings: string[]}} FileLevel
 * @typedef {{path: string, version: string, levels: FileLevel[], refusal: string | null}} Contents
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
 * @property {Contents} save
 * @property {Contents} rename
 * @property {Contents} duplicate
 * @property {Contents} move
 * @property {Contents} delete
 * @property {string} picture
 * @property {string} report
 * @typedef {{message: string, isTooLarge?: boolean, isCancelled?: boolean, isOffline?: boolean}} Problem
 */

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {{text?: string, version?: string, level?: number, to?: number}} call
 * @returns {Promise<{Ok: Answers[Route], Err?: undefined} | {Ok?: undefined, Err: Problem}>}
 */
export async function ask(route, call) {
  try {
    const response = await fetch(route, { method: "POST", body: JSON.stringify(call) });
    return response.ok ? await response.json() : { Err: { message: await response.text() } };
  } catch {
    return { Err: { message: "tiltgraph edit is no longer running", isOffline: true } };
  }
}
