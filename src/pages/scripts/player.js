// Lets the user play one level: the board, its buttons, hints and the solution. The markup is in
// `templates/player.html`.

import { BoardView, describePosition, pieceLegend } from "./board.js";
import { counted, dataAt, element, enable, field, html, isTaken, letterOf, onClick } from "./dom.js";
import { mainEvent } from "./events.js";
import {
  ARROW_KEYS,
  DIRECTIONS,
  TILTS,
  parseLayout,
  positionKey,
  redMustDrop,
  searchForWin,
  slide,
} from "./rules.js";

/** @import { Position, Slide, Tilt } from "./rules.js" */

/**
 * What the analysis says about one state. `nodes` names the graph's nodes that show the state.
 * @typedef {{state: number, toWin?: number, deadEnd?: "stuck" | "doomed" | "trapped", nodes: string[]}} StateFacts
 */

/**
 * The part of the analysis that the page holds, which `atlas.rs` builds. `states` is keyed by `positionKey`.
 * `ways` maps the name of each node to the tilts that lead to it from the start.
 * @typedef {{states: Record<string, StateFacts | undefined>, ways: Record<string, string | undefined>}} Atlas
 */

/**
 * One position of a game, with the tilt that led to it, and whether the Solve button played that tilt. A game
 * is an array of steps, in which the first is the start and has no tilt.
 * @typedef {Slide & {tilt?: Tilt, isBySolve?: boolean}} Step
 */

/**
 * @typedef {object} Puzzle
 * @property {string} layout
 * @property {string} goal
 * @property {Atlas} [atlas]
 * @property {string} [solution]
 */

/**
 * Something that the user does. `game` holds the tilts of the game that it is done to. `letters` spells the
 * action as the column `play` does, and is empty if Undo has just brought `game` back in place of another game.
 * `loses` says whether the action loses the game.
 * @typedef {{game: string, letters: string, loses: boolean}} Action
 */

const MIN_SWIPE_PIXELS = 24;
const EFFECT_WORDS = {
  none: "no move",
  win: "wins",
  closer: "gets closer",
  stray: "strays",
  trap: "traps",
  dead: "cannot win",
  lose: "loses",
  unknown: "not analysed",
};

function isPlayerVisible() {
  return element("player").getClientRects().length > 0;
}

export function focusBoard() {
  element("table").focus({ preventScroll: true });
}

export class Player {
  /**
   * @param {Puzzle} puzzle
   * @param {object} page the callbacks of the page that holds the player
   * @param {() => boolean} page.showsAnswers returns whether the analysis may be shown
   * @param {(trail: string[][]) => void} [page.onChange] called with the node names of each step of the game
   * @param {(action: Action) => void} [page.onAction] called for each thing that the user does to the game
   */
  constructor(puzzle, page) {
    this.page = page;
    this.view = new BoardView(element("table"));
    this.puzzle = puzzle;
    this.level = parseLayout(puzzle.layout);
    /** @type {Step[]} */
    this.steps = [];
    /** The games that Undo goes back to, with the latest last. @type {Step[][]} */
    this.history = [];
    /** The timer for the next move while Solve is playing. @type {number | undefined} */
    this.playback = undefined;
    this.listen();
    this.open(puzzle);
  }

  /** @param {Puzzle} puzzle */
  open(puzzle) {
    this.stop();
    this.level = parseLayout(puzzle.layout);
    this.steps = this.stepsOf("");
    this.history = [];
    this.view.drawTerrain(this.level);
    element("pieces").replaceChildren(...pieceLegend(this.level));
    this.updatePuzzle(puzzle);
  }

  /**
   * Replaces what is known about the open puzzle, such as its atlas, without restarting the game.
   * @param {Puzzle} puzzle
   */
  updatePuzzle(puzzle) {
    this.puzzle = puzzle;
    element("goal").textContent = puzzle.goal;
    this.show();
  }

  listen() {
    /** @type {Record<string, () => void>} */
    const actions = {
      undo: () => this.undo(),
      restart: () => this.restart(),
      hint: () => this.hint(),
      solve: () => (this.playback === undefined ? this.playSolution() : this.interrupt()),
      enlarge: () => this.enlarge(!element("player").classList.contains("large")),
    };
    for (const [id, act] of Object.entries(actions)) onClick(id, act);
    /** @type {(name: string | undefined) => boolean} */
    const tiltNamed = (name) => {
      const tilt = TILTS.find((tilt) => tilt === name);
      if (tilt) this.tiltByHand(tilt);
      return tilt !== undefined;
    };
    element("tilts").addEventListener("click", (event) => tiltNamed(dataAt(event, "tilt")));

    /** @type {Record<string, string | undefined>} */
    const keys = { Z: "undo", N: "restart", H: "hint", P: "solve" };
    document.addEventListener("keydown", (event) => {
      if (isTaken(event) || !isPlayerVisible()) return;
      // The arrow keys tilt only while the focus is in the player or the graph. Elsewhere they scroll the
      // page, and in a drop-down list they choose an option. With Shift, the graph has already used them to
      // pan.
      const arrowsTilt =
        !event.defaultPrevented && document.activeElement?.matches(":is(#player, #map) :not(select)");
      const shrinks = event.key === "Escape" && element("player").classList.contains("large");
      const action = shrinks ? "enlarge" : keys[letterOf(event)];
      if (action) actions[action]();
      if (action || tiltNamed(arrowsTilt ? ARROW_KEYS[event.key] : undefined) || tiltNamed(letterOf(event)))
        event.preventDefault();
    });
    this.listenToLists();
    this.listenToSwipes();
  }

  /**
   * Returns the focus to the board after the user picks from a drop-down list with the pointer, so that the
   * arrow keys tilt again.
   */
  listenToLists() {
    let usesPointer = false;
    document.addEventListener("pointerdown", () => (usesPointer = true));
    document.addEventListener("keydown", () => (usesPointer = false));
    document.addEventListener("change", (event) => {
      if (usesPointer && event.target instanceof HTMLSelectElement) focusBoard();
    });
  }

  listenToSwipes() {
    /** @type {PointerEvent | undefined} */
    let start;
    element("table").addEventListener("pointerdown", (event) => {
      start = event;
      element("table").setPointerCapture(event.pointerId);
    });
    element("table").addEventListener("pointerup", (event) => {
      const [right, down] = start ? [event.clientX - start.clientX, event.clientY - start.clientY] : [0, 0];
      start = undefined;
      if (Math.hypot(right, down) < MIN_SWIPE_PIXELS) return;
      if (Math.abs(right) > Math.abs(down)) this.tiltByHand(right > 0 ? "R" : "L");
      else this.tiltByHand(down > 0 ? "D" : "U");
    });
  }

  get current() {
    return this.steps[this.steps.length - 1];
  }

  /** The number of moves in the game if the player has won it without Solve, and otherwise `undefined`. */
  get ownWin() {
    const isOwn = this.current.ending === "won" && !this.steps.some((step) => step.isBySolve);
    return isOwn ? this.steps.length - 1 : undefined;
  }

  /**
   * Returns the atlas's facts about `position`, or `undefined` if the page does not hold that state.
   * @param {Position} position
   */
  known(position) {
    return this.puzzle.atlas?.states[positionKey(position)];
  }

  /**
   * Returns the step that `tilt` leads to from `step`, or `undefined` if the game is over or no marble moves.
   * @param {Step} step
   * @param {Tilt} tilt
   * @returns {Step | undefined}
   */
  after(step, tilt) {
    const next = { ...slide(this.level, step.position, tilt), tilt };
    return step.ending || next.rolls.every((roll) => roll.from === roll.to) ? undefined : next;
  }

  /**
   * Returns the game that results from playing `tilts` from the start. Tilts that do nothing are skipped.
   * @param {string} tilts
   */
  stepsOf(tilts) {
    /** @type {Step[]} */
    const steps = [{ position: this.level.start, rolls: [], ending: undefined }];
    for (const tilt of /** @type {Tilt[]} */ ([...tilts])) {
      const next = this.after(steps[steps.length - 1], tilt);
      if (next) steps.push(next);
    }
    return steps;
  }

  /**
   * Classifies the move between two steps by what it does to the distance from a win.
   * @param {Step} from
   * @param {Step | undefined} to `undefined` if the tilt does nothing
   * @returns {keyof typeof EFFECT_WORDS}
   */
  effect(from, to) {
    if (!to) return "none";
    if (to.ending) return to.ending === "won" ? "win" : "lose";
    const [before, after] = [this.known(from.position), this.known(to.position)];
    if (before?.deadEnd) return "dead";
    if (before?.toWin === undefined || !after) return "unknown";
    if (after.toWin === undefined) return "trap";
    return after.toWin < before.toWin ? "closer" : "stray";
  }

  /** @param {boolean} isLarge whether the player should fill the window */
  enlarge(isLarge) {
    element("player").classList.toggle("large", isLarge);
    element("enlarge").textContent = isLarge ? "Shrink" : "Enlarge";
    focusBoard();
  }

  /** @param {Tilt} tilt */
  tiltByHand(tilt) {
    this.stop();
    const next = this.after(this.current, tilt);
    if (next) {
      // A move from the start begins a new game, and Undo does not reach back past that.
      if (this.steps.length === 1) this.history = [];
      this.report(tilt, next.ending === "lost");
      this.goTo([...this.steps, next]);
    }
    this.show(next?.rolls);
    if (!next && !this.current.ending) this.say("", `Nothing moves ${DIRECTIONS[tilt].word}.`);
  }

  /**
   * Tells the page about an action, before the action changes the game.
   * @param {string} letters
   * @param {boolean} [loses]
   */
  report(letters, loses = false) {
    this.page.onAction?.({ game: this.steps.map((step) => step.tilt).join(""), letters, loses });
  }

  /**
   * Makes `steps` the current game, and saves the previous game for Undo.
   * @param {Step[]} steps
   */
  goTo(steps) {
    this.history.push(this.steps);
    this.steps = steps;
  }

  /**
   * Replaces the game with the one that `tilts` plays from the start. One Undo brings back the replaced game,
   * but if that game had no moves, Undo steps back through the new one move by move.
   * @param {string} tilts
   */
  jump(tilts) {
    const steps = this.stepsOf(tilts);
    const shortest = this.steps.length === 1 ? 2 : steps.length;
    for (let length = shortest; length <= steps.length; length += 1) this.goTo(steps.slice(0, length));
    this.interrupt();
    focusBoard();
  }

  restart() {
    if (this.steps.length > 1) {
      this.report("N");
      this.goTo(this.stepsOf(""));
    }
    this.interrupt();
  }

  undo() {
    const previous = this.history.pop();
    if (previous) {
      const undoesOneMove = previous.at(-1) === this.steps.at(-2);
      if (undoesOneMove) this.report("Z");
      this.steps = previous;
      if (!undoesOneMove) this.report("");
    }
    this.interrupt();
  }

  /**
   * Returns the tilts of a shortest win from the step `from`, or `"none"` or `"unknown"` as `searchForWin`
   * does. It searches only if the position is neither in the atlas nor on the puzzle's solution.
   * @param {Step} from
   * @returns {ReturnType<typeof searchForWin>}
   */
  wayToWin(from) {
    const known = this.known(from.position);
    if (from.ending || known?.deadEnd) return "none";
    if (!known) {
      const solution = this.stepsOf(this.puzzle.solution ?? "");
      const passed = solution.findIndex((step) => positionKey(step.position) === positionKey(from.position));
      const rest = solution.slice(passed + 1).flatMap((step) => step.tilt ?? []);
      return passed >= 0 && rest.length > 0 ? rest : searchForWin(this.level, from.position);
    }
    /** @type {Tilt[]} */
    const way = [];
    /** @type {(step: Step) => Step | undefined} */
    const best = (step) =>
      TILTS.map((tilt) => this.after(step, tilt)).find((next) =>
        ["win", "closer"].includes(this.effect(step, next)),
      );
    for (let step = best(from); step?.tilt; step = best(step)) way.push(step.tilt);
    return way;
  }

  hint() {
    this.interrupt();
    if (this.current.ending) return;
    this.report("?");
    const way = this.wayToWin(this.current);
    if (way === "unknown") this.say("", "No hint: there are too many positions from here to search.");
    else if (way === "none") this.say("bad", "There is no way to win from here. Undo, or restart.");
    else this.suggest(way[0]);
  }

  /** @param {Tilt} tilt */
  suggest(tilt) {
    const { position } = this.current;
    const event = mainEvent(this.level, position, tilt, slide(this.level, position, tilt));
    this.say("good", `Try ${DIRECTIONS[tilt].word}${event ? `: ${event}` : ""}.`);
  }

  /**
   * Plays a solution move by move: from the current position if a win is found there, or else from the start.
   */
  playSolution() {
    const fromHere = this.wayToWin(this.current);
    const steps = Array.isArray(fromHere) ? this.steps : this.stepsOf("");
    const way = Array.isArray(fromHere) ? fromHere : this.wayToWin(steps[0]);
    if (!Array.isArray(way))
      return this.say(
        "bad",
        way === "none" ? "This board cannot be won." : "There are too many positions to search.",
      );
    if (!this.page.showsAnswers() && !confirm("Show the whole solution? Hint gives one move at a time."))
      return;

    // If Solve has to restart, one Undo brings back the game that it replaced. Otherwise Undo takes back its
    // moves one at a time.
    const replacesGame = steps.length < this.steps.length;
    if (replacesGame) this.goTo(steps);
    const total = steps.length - 1 + way.length;
    const advance = () => {
      const next = this.after(this.current, way[way.length - (total - (this.steps.length - 1))]);
      if (next) this.report(`?${next.tilt}`);
      if (next && !replacesGame) this.history.push(this.steps);
      if (next) this.steps = [...this.steps, { ...next, isBySolve: true }];
      if (next && !next.ending) wait();
      else this.stop();
      this.show(next?.rolls, total);
    };
    const wait = () => (this.playback = setTimeout(advance, Number(field("speed").value)));
    wait();
    element("solve").textContent = "Stop";
    this.show([], total);
  }

  /** Stops Solve, if it is playing. */
  stop() {
    clearTimeout(this.playback);
    this.playback = undefined;
    element("solve").textContent = "Solve";
  }

  /** Stops Solve and redraws the player. */
  interrupt() {
    this.stop();
    this.show();
  }

  /**
   * Shows `words` in the status line, in the colour for `mood`.
   * @param {"" | "good" | "bad"} mood
   * @param {string} words
   */
  say(mood, words) {
    element("status").dataset.mood = mood;
    element("status").textContent = words;
  }

  showStatus() {
    const { ending, rolls, position } = this.current;
    const moves = this.steps.length - 1;
    const known = this.known(position);
    const forbidden = redMustDrop(this.level) ? "blue" : "a marble";
    if (ending === "lost") {
      const both = forbidden === "blue" && rolls.some((roll) => roll.drops && roll.colour === "R");
      return this.say("bad", both ? "Lost. Red dropped, but so did blue." : `Lost: ${forbidden} dropped.`);
    }
    if (ending === "won") {
      const best = this.puzzle.solution?.length ?? this.known(this.level.start)?.toWin;
      const judgement = moves === best ? ", which is optimal" : best ? `. The best is ${best}` : "";
      const isBySolve = this.ownWin === undefined && !this.page.showsAnswers();
      if (isBySolve)
        return this.say("", `Solve has won in ${counted(moves, "move")}. Restart, and win it yourself.`);
      return this.say("good", `Won in ${counted(moves, "move")}${judgement}.`);
    }
    if (!this.page.showsAnswers()) return this.say("", moves === 0 ? "Your move." : "");
    if (!known) return this.say("", "Beyond the states on this page. Play goes on, and Hint still searches.");
    const name = known.state === 0 ? "The start" : `State ${known.state}`;
    const reasons = {
      stuck: "nothing can move",
      doomed: `every move drops ${forbidden}`,
      trapped: "play can go on, but never wins",
    };
    if (known.deadEnd) return this.say("bad", `${name} is a dead end: ${reasons[known.deadEnd]}.`);
    return this.say("", `${name}: ${counted(known.toWin ?? 0, "move")} from a win.`);
  }

  /**
   * Redraws the player for the current game, and calls the page's `onChange`.
   * @param {Slide["rolls"]} [rolls] the marble movements to animate, if a tilt has just been played
   * @param {number} [total] while Solve is playing, the number of moves that the finished game will have
   */
  show(rolls, total) {
    const showsAnswers = this.page.showsAnswers();
    this.view.drawPieces(this.level, this.current.position, rolls);
    element("table").setAttribute("aria-label", describePosition(this.level, this.current.position));
    for (const tilt of TILTS) {
      const button = /** @type {HTMLElement} */ (element("tilts").querySelector(`[data-tilt="${tilt}"]`));
      const effect = this.effect(this.current, this.after(this.current, tilt));
      button.dataset.effect = showsAnswers ? effect : "";
      button.children[0].textContent = showsAnswers ? EFFECT_WORDS[effect] : "";
      enable(button, effect !== "none");
    }
    enable(element("undo"), this.history.length > 0);

    const moves = this.steps.length - 1;
    element("counter").textContent = total
      ? `Move ${moves} of ${total}:`
      : `${counted(moves, "move")}${moves > 0 ? ":" : ""}`;
    const letters = this.steps.slice(1).map((step, index) => {
      const isTrap = showsAnswers && this.effect(this.steps[index], step) === "trap";
      return isTrap ? html("mark", `${step.tilt} (move ${index + 1}, the trap)`) : (step.tilt ?? "");
    });
    element("played").replaceChildren(...letters);
    element("played").scrollLeft = element("played").scrollWidth;
    this.showStatus();
    this.page.onChange?.(
      this.steps.map((step) => (step.ending ? [step.ending] : (this.known(step.position)?.nodes ?? []))),
    );
  }
}
