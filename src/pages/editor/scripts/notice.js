// The editor's notice. Only one is shown at a time, and it stays until the user closes it or goes on working.

import { element, html } from "../../scripts/dom.js";

/**
 * Shows `words` in place of the previous notice, or hides the notice if `words` is empty.
 * @param {string} words
 * @param {Record<string, () => void>} [choices] the buttons to offer, as a map from label to action
 */
export function notify(words, choices = {}) {
  element("notice").hidden = !words;
  element("notice-text").textContent = words;
  const buttons = Object.entries(choices).map(([label, choose]) => {
    const button = html("button", label);
    button.addEventListener("click", choose);
    return button;
  });
  element("choices").replaceChildren(...buttons);
}

/**
 * Returns the `warnings` from reading a board, as sentences for a notice.
 * @param {string[]} warnings
 */
export function warningSentences(warnings) {
  return warnings.map((warning) => `Check ${warning}.`).join(" ");
}
