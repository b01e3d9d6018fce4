// Describes what a player sees happen in one tilt. The wording follows `src/analysis/explanation/phrases.rs`.

import { COLOUR_NAMES } from "./board.js";
import { cellName, sideKey, stepOf } from "./rules.js";

/** @import { Colour, Level, Position, Slide, Tilt } from "./rules.js" */

/**
 * Returns a phrase for the most important event of a tilt, or `undefined` if there is no event. From the most
 * important down, the events are: a marble drops, red takes a star, one marble stops another, and two
 * adjoining marbles part.
 * @param {Level} level
 * @param {Position} before
 * @param {Tilt} tilt
 * @param {Slide} slide the result of playing `tilt` from the position `before`
 * @returns {string | undefined}
 */
export function mainEvent(level, before, tilt, { position, rolls }) {
  /** @type {(colour: Colour) => string} */
  const named = (colour) =>
    (level.start.marbles.filter((marble) => marble.colour === colour).length > 1 ? "a " : "") +
    COLOUR_NAMES[colour];

  const [first, ...others] = rolls.filter((roll) => roll.drops);
  if (others.length > 0) return `${others.length + 1} ${COLOUR_NAMES[first.colour]}s drop`;
  if (first) return `${named(first.colour)} drops`;

  const stars = before.stars.filter((star) => !position.stars.includes(star));
  if (stars.length > 1) return `red takes ${stars.length} stars`;
  if (stars.length > 0) return `red takes the star at ${cellName(level, stars[0])}`;

  for (const { from, to, colour } of rolls) {
    const ahead = to + stepOf(level, tilt);
    const stopper = position.marbles.find((marble) => marble.at === ahead);
    if (from === to || !stopper || level.thinWalls.has(sideKey(to, ahead))) continue;
    const stopped = colour === stopper.colour ? "another" : named(colour);
    return `${named(stopper.colour)} stops ${stopped} at ${cellName(level, to)}`;
  }

  /** @type {(one: number, other: number) => boolean} */
  const adjoin = (one, other) => [1, level.cols].includes(Math.abs(one - other));
  for (const one of rolls) {
    const other = rolls.find((roll) => adjoin(one.from, roll.from) && !adjoin(one.to, roll.to));
    if (!other) continue;
    return one.colour === other.colour
      ? `two ${COLOUR_NAMES[one.colour]}s part`
      : `${named("R")} and ${named("B")} part`;
  }
  return undefined;
}
