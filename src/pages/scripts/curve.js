// Keyboard control of a pack's difficulty curve.

import { element } from "./dom.js";

/**
 * Lets the arrow keys, Home and End choose a level on the curve, if the page has a curve.
 * @param {(level: number) => void} onPick called with the chosen level's number when Enter is pressed
 */
export function listenToCurve(onPick) {
  const curve = document.getElementById("curve");
  if (!curve) return;
  const dots = [...curve.querySelectorAll("circle")];
  let chosen = 0;

  /** @param {number} index */
  const choose = (index) => {
    dots[chosen].classList.remove("chosen");
    chosen = Math.max(0, Math.min(dots.length - 1, index));
    dots[chosen].classList.add("chosen");
    element("reading").textContent = dots[chosen].textContent;
    curve.setAttribute("aria-valuenow", String(chosen + 1));
    curve.setAttribute("aria-valuetext", dots[chosen].textContent ?? "");
  };
  curve.addEventListener("focus", () => choose(chosen));
  curve.addEventListener("keydown", (event) => {
    /** @type {Record<string, number | undefined>} */
    const places = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: dots.length };
    const place = places[event.key];
    if (place !== undefined) choose(place);
    else if (event.key === "Enter") onPick(Number(dots[chosen].dataset.level));
    else return;
    event.preventDefault();
  });
}
