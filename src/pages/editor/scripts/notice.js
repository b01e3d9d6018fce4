// The editor's one notice. It stays until the user closes it or goes on working.

import { element, html } from "../../scripts/dom.js";

/**
 * Shows a notice in place of the last one, or takes that away if `words` is empty.
 * @param {string} words
 * @param {Record<string, () => void>} [choices] buttons to offer, by their labels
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
 * Returns the reader's warnings as sentences.
 * @param {string[]} warnings
 */
export function doubts(warnings) {
  return warnings.map((warning) => `Check ${warning}.`).join(" ");
}
