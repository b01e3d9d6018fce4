// The playable board and its link to the graph. It follows exported moves and knows no rules.

/**
 * Each marble is twice its tile's index, plus one if it is red.
 * @typedef {number[]} Marbles
 * @typedef {"closer" | "level" | "farther" | "trap" | "dead"} Onward
 * A tilt changes nothing (0), leads to a state, or ends the game and says how many red marbles drop.
 * @typedef {0 | [Onward, number] | ["win" | "lose", Marbles, number]} Move
 * A state has its marbles, its distance to a win or kind of dead end, its depth, and four tilts.
 * @typedef {[Marbles, number | "stuck" | "doomed" | "trapped", number, Move[]]} State
 * @typedef {{rows: number, cols: number, groups: Record<string, number>, states: Record<number, State>}} Data
 * One position of the game so far, and the tilt that made it.
 * @typedef {{node: number | "won" | "lost", marbles: Marbles, tilt: string, redDropped?: number}} Step
 */

const TILTS = "DLRU";
/** @type {Record<string, string>} */
const ARROW_KEYS = { ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U" };
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { D: [0, 1], L: [-1, 0], R: [1, 0], U: [0, -1] };
const EFFECT_WORDS = {
  win: "wins",
  closer: "gets closer",
  level: "strays",
  farther: "strays",
  trap: "traps",
  dead: "cannot win",
  lose: "loses",
};
const DEAD_END_WORDS = {
  stuck: "nothing can move",
  doomed: "every move drops blue",
  trapped: "play can go on, but never wins",
};
const AUTOPLAY_MILLISECONDS = 380;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @type {Data} */
const data = JSON.parse(element("data").textContent ?? "");

/** Pans and zooms the graph by moving its view box. */
class Camera {
  /**
   * @param {HTMLElement} frame
   * @param {Element} graph
   */
  constructor(frame, graph) {
    this.frame = frame;
    this.graph = graph;
    this.width = Number(graph.getAttribute("width"));
    this.height = Number(graph.getAttribute("height"));
    // The point of the graph at the frame's centre, and pixels for each unit of the graph.
    this.x = this.width / 2;
    this.y = this.height / 2;
    this.scale = 1;
    /** @type {Map<number, {x: number, y: number}>} */
    this.pointers = new Map();
    this.dragged = 0;

    frame.addEventListener("pointerdown", (event) => {
      this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      this.dragged = 0;
    });
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 400), event.clientX, event.clientY);
    }, { passive: false });
    new ResizeObserver(() => this.pan(0, 0)).observe(frame);
  }

  scaleToFit() {
    return Math.min(this.frame.clientWidth / this.width, this.frame.clientHeight / this.height, 1.3);
  }

  fit() {
    [this.x, this.y, this.scale] = [this.width / 2, this.height / 2, this.scaleToFit()];
    this.pan(0, 0);
  }

  /**
   * Moves the view by so many pixels, but never off the graph.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const width = this.frame.clientWidth / this.scale;
    const height = this.frame.clientHeight / this.scale;
    /** @type {(centre: number, view: number, whole: number) => number} */
    const within = (centre, view, whole) =>
      view >= whole ? whole / 2 : Math.max(view / 2, Math.min(whole - view / 2, centre));
    this.x = within(this.x + right / this.scale, width, this.width);
    this.y = within(this.y + down / this.scale, height, this.height);
    this.graph.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
  }

  /**
   * Zooms about a point of the screen, or about the centre.
   * @param {number} factor
   * @param {number} [clientX]
   * @param {number} [clientY]
   */
  zoom(factor, clientX, clientY) {
    const [right, down] = clientX === undefined || clientY === undefined ? [0, 0] : this.offset(clientX, clientY);
    const before = this.scale;
    this.scale = Math.max(this.scaleToFit(), Math.min(4, before * factor));
    const change = this.scale / before - 1;
    this.pan(right * change, down * change);
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   * @returns {[number, number]} pixels from the frame's centre
   */
  offset(clientX, clientY) {
    const frame = this.frame.getBoundingClientRect();
    return [clientX - frame.left - frame.width / 2, clientY - frame.top - frame.height / 2];
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const now = { x: event.clientX, y: event.clientY };
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, now);
    this.dragged += Math.hypot(now.x - last.x, now.y - last.y);
    if (other) {
      const spread = Math.hypot(now.x - other.x, now.y - other.y);
      this.zoom(spread / (Math.hypot(last.x - other.x, last.y - other.y) || 1), other.x, other.y);
    } else {
      this.pan(last.x - now.x, last.y - now.y);
    }
  }

  /**
   * Brings a node to the centre, unless it is well in view.
   * @param {Element} node
   */
  reveal(node) {
    const box = node.getBoundingClientRect();
    const [right, down] = this.offset(box.left + box.width / 2, box.top + box.height / 2);
    const isNear = Math.abs(right) < 0.35 * this.frame.clientWidth && Math.abs(down) < 0.35 * this.frame.clientHeight;
    if (!isNear) this.pan(right, down);
  }
}

const camera = new Camera(element("viewport"), element("graph"));
/** @type {Step[]} */
let steps = [stepAt(0, "")];
/** @type {number | undefined} */
let autoplay;

/**
 * @param {number} node
 * @param {string} tilt
 * @returns {Step}
 */
function stepAt(node, tilt) {
  return { node, marbles: data.states[node][0], tilt };
}

function current() {
  return steps[steps.length - 1];
}

/**
 * @param {Step} step
 * @param {string} tilt
 * @returns {Move}
 */
function moveFrom(step, tilt) {
  return typeof step.node === "number" ? data.states[step.node][3][TILTS.indexOf(tilt)] : 0;
}

/**
 * @param {Step} step
 * @param {string} tilt
 * @returns {Step | undefined} nothing if the tilt changes nothing or leaves the page
 */
function after(step, tilt) {
  const move = moveFrom(step, tilt);
  if (move === 0) return undefined;
  if (move.length === 3) return { node: move[0] === "win" ? "won" : "lost", marbles: move[1], tilt, redDropped: move[2] };
  return move[1] in data.states ? stepAt(move[1], tilt) : undefined;
}

/** @returns {string | undefined} */
function bestTilt() {
  return [...TILTS].find((tilt) => {
    const move = moveFrom(current(), tilt);
    return move !== 0 && (move[0] === "closer" || move[0] === "win");
  });
}

/** @param {string} tilt */
function play(tilt) {
  const next = after(current(), tilt);
  if (!next) return;
  steps.push(next);
  show(tilt);
}

/**
 * Goes to a state by a shortest way among those on the page, so that Undo retraces it.
 * @param {number} node
 */
function load(node) {
  const ways = new Map([[0, ""]]);
  for (const [from, way] of ways) {
    if (from === node) return replay(way);
    for (const tilt of TILTS) {
      const next = after(stepAt(from, ""), tilt)?.node;
      if (typeof next === "number" && !ways.has(next)) ways.set(next, way + tilt);
    }
  }
  if (node in data.states) steps = [stepAt(0, ""), stepAt(node, "…")];
  return show();
}

/** @param {string} tilts */
function replay(tilts) {
  steps = [stepAt(0, "")];
  for (const tilt of tilts) {
    const next = after(current(), tilt);
    if (next) steps.push(next);
  }
  show();
}

function undo() {
  if (steps.length > 1) steps.pop();
  show();
}

function stopAutoplay() {
  clearInterval(autoplay);
  autoplay = undefined;
  element("solve").textContent = "Play best solution";
}

function toggleAutoplay() {
  if (autoplay !== undefined) return stopAutoplay();
  if (!bestTilt()) replay("");
  element("solve").textContent = "Stop";
  const advance = () => {
    play(bestTilt() ?? "");
    if (!bestTilt()) stopAutoplay();
  };
  autoplay = setInterval(advance, AUTOPLAY_MILLISECONDS);
  return undefined;
}

/**
 * @param {number} code
 * @returns {[number, number]} column and row
 */
function place(code) {
  return [(code >> 1) % data.cols, Math.floor((code >> 1) / data.cols)];
}

/**
 * Draws the marbles. After a tilt, each reuses the nearest one behind it, so that it slides.
 * @param {string | undefined} tilt
 */
function showMarbles(tilt) {
  const [right, down] = DIRECTIONS[tilt ?? ""] ?? [0, 0];
  /** @type {(code: number) => number} */
  const ahead = (code) => place(code)[0] * right + place(code)[1] * down;
  /** @type {(code: number) => string} */
  const line = (code) => `${code & 1} ${place(code)[right === 0 ? 0 : 1]}`;
  /** @type {(marble: SVGElement) => number} */
  const codeOf = (marble) => Number(marble.dataset.code);

  const old = [...element("marbles").querySelectorAll("use")].sort((a, b) => ahead(codeOf(b)) - ahead(codeOf(a)));
  for (const code of [...current().marbles].sort((a, b) => ahead(b) - ahead(a))) {
    const source = old.findIndex((marble) => tilt && line(codeOf(marble)) === line(code) && ahead(codeOf(marble)) <= ahead(code));
    const marble = source < 0 ? document.createElementNS("http://www.w3.org/2000/svg", "use") : old.splice(source, 1)[0];
    marble.setAttribute("href", code & 1 ? "#red" : "#blue");
    marble.dataset.code = String(code);
    marble.style.transform = `translate(${place(code)[0]}px, ${place(code)[1]}px)`;
    if (source < 0) element("marbles").append(marble);
  }
  for (const marble of old) marble.remove();
  const names = current().marbles.map((code) => `${code & 1 ? "red" : "blue"} at r${place(code)[1]}c${place(code)[0]}`);
  element("table").setAttribute("aria-label", `The board: ${names.join(", ") || "no marbles"}`);
}

/** @returns {[string, string]} the mood and the words */
function status() {
  const { node, redDropped } = current();
  /** @type {(count: number) => string} */
  const moves = (count) => `${count} ${count === 1 ? "move" : "moves"}`;
  if (node === "lost") {
    return ["bad", redDropped ? "Lost. Red dropped, but so did blue, and that loses." : "Lost. A blue marble dropped."];
  }
  if (node === "won") {
    if (steps.some((step) => step.tilt === "…")) return ["good", "Won."];
    const best = data.states[0][1];
    return ["good", `Won in ${moves(steps.length - 1)}${steps.length - 1 === best ? ", which is optimal" : `. The best is ${best}`}.`];
  }
  const prospect = data.states[node][1];
  const name = node === 0 ? "The start" : `State ${node}`;
  if (typeof prospect === "number") return ["", `${name}: ${moves(prospect)} from a win.`];
  return ["bad", `${name} is a dead end: ${DEAD_END_WORDS[prospect]}.`];
}

/** @returns {HTMLElement | null} the state's own node, or else that of its group */
function currentNode() {
  const { node } = current();
  if (typeof node !== "number") return document.getElementById(node);
  const [, prospect, depth] = data.states[node];
  const names = [`s${node}`, `distance${prospect}`, `depth${depth}`, typeof prospect === "number" ? "" : "dead"];
  return names.map((name) => document.getElementById(name)).find(Boolean) ?? null;
}

/** @param {string} [tilt] the tilt just played, if that is what changed */
function show(tilt) {
  showMarbles(tilt);
  for (const button of element("tilts").querySelectorAll("button")) {
    const move = moveFrom(current(), button.dataset.tilt ?? "");
    const isPlayable = after(current(), button.dataset.tilt ?? "") !== undefined;
    button.dataset.effect = move === 0 ? "none" : move[0];
    button.setAttribute("aria-disabled", String(!isPlayable));
    button.children[0].textContent = move === 0 ? "no move" : EFFECT_WORDS[move[0]] + (isPlayable ? "" : ", off page");
  }
  element("undo").setAttribute("aria-disabled", String(steps.length === 1));
  element("played").textContent = steps.map((step) => step.tilt).join("") || "nothing yet";

  for (const marked of document.querySelectorAll(".current")) marked.classList.remove("current");
  const { node } = current();
  const distance = typeof node === "number" ? data.states[node][1] : 0;
  document.querySelector(`[data-distance="${distance}"]`)?.classList.add("current");
  const drawn = currentNode();
  drawn?.classList.add("current");
  if (drawn) camera.reveal(drawn);
  const [mood, words] = status();
  element("status").dataset.mood = mood;
  element("status").textContent = words + (drawn || typeof node !== "number" ? "" : " The graph leaves it out.");
}

/** @type {Record<string, () => void>} */
const actions = {
  undo,
  reset: () => replay(""),
  solve: toggleAutoplay,
  "zoom-in": () => camera.zoom(1.4),
  "zoom-out": () => camera.zoom(1 / 1.4),
  fit: () => camera.fit(),
};
/** @type {Record<string, string>} */
const ACTION_KEYS = { z: "undo", Backspace: "undo", r: "reset", p: "solve", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out" };

/** @param {string} name */
function act(name) {
  if (name === "undo" || name === "reset") stopAutoplay();
  actions[name]();
}

document.addEventListener("click", ({ target }) => {
  const clicked = target instanceof Element ? target.closest("button, #graph .node") : null;
  if (!(clicked instanceof HTMLElement || clicked instanceof SVGElement)) return;
  const { tilt, path } = clicked.dataset;
  if (clicked.id in actions) return act(clicked.id);
  stopAutoplay();
  if (tilt) return play(tilt);
  if (path !== undefined) {
    element("play").scrollIntoView({ block: "nearest" });
    return replay(path);
  }
  const node = data.groups[clicked.id] ?? Number(clicked.id.slice(1));
  if (camera.dragged < 5 && !Number.isNaN(node)) load(node);
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const tilt = ARROW_KEYS[event.key];
  const action = ACTION_KEYS[event.key] ?? ACTION_KEYS[event.key.toLowerCase()];
  // A list that has the focus itself keeps its arrows for scrolling.
  const isScrolling = event.target instanceof Element && event.target.matches(".scroll");
  if (tilt && !isScrolling) {
    if (event.shiftKey) {
      camera.pan(80 * DIRECTIONS[tilt][0], 80 * DIRECTIONS[tilt][1]);
    } else {
      stopAutoplay();
      play(tilt);
    }
  } else if (action) {
    act(action);
  } else {
    return;
  }
  event.preventDefault();
});

element("table").setAttribute("viewBox", `0 0 ${data.cols} ${data.rows}`);
element("solve").hidden = typeof data.states[0][1] !== "number";
// Start close enough to read, even if that does not show everything.
const readable = Math.min(0.9, Math.max(0.6, element("viewport").clientWidth / camera.width));
camera.scale = camera.scaleToFit() >= 0.6 ? camera.scaleToFit() : readable;
camera.pan(0, 0);
show();
