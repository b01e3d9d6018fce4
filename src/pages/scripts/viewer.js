// The graph viewer, which pans and zooms a graph and marks the current game on it. The markup is in
// `templates/viewer.html`.
//
// Panning only moves a layer that the browser has already drawn, so its speed does not depend on the size of
// the graph.

import { dataAt, element, enable, field, isTaken, onClick } from "./dom.js";
import { ARROW_KEYS, DIRECTIONS } from "./rules.js";

/** The smallest scale at which the text on a graph can be read. */
const MIN_READABLE_SCALE = 0.6;
/** A pointer that moves less than this far has clicked, not dragged. */
const MIN_DRAG_PIXELS = 5;

export class GraphViewer {
  /** @param {(node: string) => void} onPick called with the name of a node that is clicked */
  constructor(onPick) {
    this.frame = element("viewport");
    // `x` and `y` are the point of the graph at the frame's centre. `scale` is in pixels per graph unit.
    this.x = 0;
    this.y = 0;
    this.scale = 1;
    /** The node names of each step of the game. @type {string[][]} */
    this.trail = [];
    /** The latest event of each pointer that is down, by pointer id. @type {Map<number, PointerEvent>} */
    this.pointers = new Map();
    /** The distance in pixels that the pointers have moved since the latest press. */
    this.dragged = 0;
    /** Whether the initial view has been set. That has to wait until the frame is visible and has a size. */
    this.isPlaced = false;

    this.listenToPointers();
    this.frame.addEventListener("click", (event) => {
      const node = dataAt(event, "node");
      if (node && this.dragged < MIN_DRAG_PIXELS) onPick(node);
    });
    this.frame.addEventListener("keydown", (event) => this.onKey(event));
    onClick("zoom-in", () => this.zoomOnGame(1.4));
    onClick("zoom-out", () => this.zoomOnGame(1 / 1.4));
    onClick("fit", () => this.zoom(0));
    onClick("locate", () => {
      this.zoom(Math.max(1, MIN_READABLE_SCALE / this.scale));
      this.reveal(0);
    });
    document.getElementById("view")?.addEventListener("change", () => {
      const chosen = /** @type {HTMLSelectElement} */ (field("view")).selectedIndex;
      for (const list of [this.frame, element("notes")]) {
        [...list.children].forEach((child, index) => child.toggleAttribute("hidden", index !== chosen));
      }
      this.reset();
    });
    new ResizeObserver(() => (this.isPlaced ? this.zoom(1) : this.reset())).observe(this.frame);
  }

  listenToPointers() {
    this.frame.addEventListener("pointerdown", (event) => {
      this.pointers.set(event.pointerId, event);
      this.dragged = 0;
    });
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    // The viewer takes only two-finger gestures and the wheel with Ctrl or Cmd. One finger and the plain
    // wheel still scroll the page.
    this.frame.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), {
      passive: false,
    });
    this.frame.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        this.zoom(
          Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 200),
          this.offset(event.clientX, event.clientY),
        );
      },
      { passive: false },
    );
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const tilt = event.shiftKey ? ARROW_KEYS[event.key] : undefined;
    if (isTaken(event) || !(tilt || ["+", "=", "-"].includes(event.key))) return;
    event.preventDefault();
    if (tilt) this.pan(80 * DIRECTIONS[tilt].right, 80 * DIRECTIONS[tilt].down);
    else this.zoomOnGame(event.key === "-" ? 1 / 1.4 : 1.4);
  }

  /** @returns {SVGSVGElement | null} */
  get graph() {
    return this.frame.querySelector(".sheet:not([hidden]) > svg");
  }

  get size() {
    return this.graph?.viewBox.baseVal ?? { width: 1, height: 1 };
  }

  get scaleToFit() {
    return Math.min(
      this.frame.clientWidth / this.size.width,
      this.frame.clientHeight / this.size.height,
      1.3,
    );
  }

  /**
   * Sets the initial view: the whole graph if it is readable at that scale, and otherwise its top at a
   * readable scale.
   */
  reset() {
    this.isPlaced = this.frame.clientWidth > 0;
    const fitsWidth = Math.min(0.9, Math.max(MIN_READABLE_SCALE, this.frame.clientWidth / this.size.width));
    this.scale = this.scaleToFit >= MIN_READABLE_SCALE ? this.scaleToFit : fitsWidth;
    [this.x, this.y] = [this.size.width / 2, 0];
    this.zoom(1);
    this.mark(this.trail);
  }

  /**
   * Moves the view by `right` and `down` pixels, but never past the edges of the graph.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { clientWidth, clientHeight } = this.frame;
    const sheet = this.graph?.parentElement;
    if (!sheet || clientWidth === 0) return;
    /** @type {(centre: number, view: number, whole: number) => number} */
    const within = (centre, view, whole) =>
      view >= whole ? whole / 2 : Math.max(view / 2, Math.min(whole - view / 2, centre));
    this.x = within(this.x + right / this.scale, clientWidth / this.scale, this.size.width);
    this.y = within(this.y + down / this.scale, clientHeight / this.scale, this.size.height);
    const [left, top] = [clientWidth / 2 - this.x * this.scale, clientHeight / 2 - this.y * this.scale];
    sheet.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
  }

  /**
   * Multiplies the scale by `factor`, within limits. A factor of 0 shows the whole graph.
   * @param {number} factor
   * @param {number[]} about the point that stays still, in pixels from the frame's centre
   */
  zoom(factor, about = [0, 0]) {
    const before = this.scale;
    this.scale = Math.max(this.scaleToFit, Math.min(4, before * factor), 0.001);
    this.graph?.setAttribute("width", String(this.size.width * this.scale));
    this.graph?.setAttribute("height", String(this.size.height * this.scale));
    const change = this.scale / before - 1;
    this.pan(about[0] * change, about[1] * change);
  }

  /**
   * Zooms by `factor`, and keeps the game's current node in view.
   * @param {number} factor
   */
  zoomOnGame(factor) {
    this.zoom(factor);
    this.reveal(0.35);
  }

  /**
   * Converts a point in the window to its offset in pixels from the frame's centre.
   * @param {number} clientX
   * @param {number} clientY
   * @returns {number[]}
   */
  offset(clientX, clientY) {
    const frame = this.frame.getBoundingClientRect();
    return [clientX - frame.left - frame.width / 2, clientY - frame.top - frame.height / 2];
  }

  /**
   * Pans with one pointer, or pans and zooms with two.
   * @param {PointerEvent} event
   */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, event);
    const [right, down] = [last.clientX - event.clientX, last.clientY - event.clientY];
    this.dragged += Math.hypot(right, down);
    if (!other) return this.pan(right, down);
    /** @type {(finger: PointerEvent) => number} */
    const spread = (finger) =>
      Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    this.zoom(spread(event) / spread(last), this.offset(other.clientX, other.clientY));
    return this.pan(right / 2, down / 2);
  }

  /**
   * Centres the game's current node, unless its offset from the centre is already less than `fraction` of the
   * frame's width and height.
   * @param {number} fraction
   */
  reveal(fraction) {
    const box = this.graph?.querySelector(".current")?.getBoundingClientRect();
    if (!box) return;
    const [right, down] = this.offset(box.left + box.width / 2, box.top + box.height / 2);
    const isNear =
      Math.abs(right) < fraction * this.frame.clientWidth &&
      Math.abs(down) < fraction * this.frame.clientHeight;
    if (!isNear) this.pan(right, down);
  }

  /**
   * Highlights the game's current node and the arrows that the game has followed.
   * @param {string[][]} trail for each step of the game, the names of the nodes that show it in any picture
   */
  mark(trail) {
    this.trail = trail;
    const graph = this.graph;
    if (!graph) return;
    for (const marked of graph.querySelectorAll(".current, .travelled"))
      marked.classList.remove("current", "travelled");
    const drawn = new Map(
      [...graph.querySelectorAll("[data-node]")].map((node) => [node.getAttribute("data-node"), node]),
    );
    const names = trail.map((nodes) => nodes.find((name) => drawn.has(name)) ?? null);
    const travelled = new Set(names.slice(1).map((name, index) => `${names[index]} ${name}`));
    for (const arrow of travelled.size > 0 ? graph.querySelectorAll("[data-ends]") : []) {
      if (travelled.has(arrow.getAttribute("data-ends") ?? "")) arrow.classList.add("travelled");
    }
    const current = drawn.get(names[names.length - 1]);
    current?.classList.add("current");
    enable(element("locate"), current !== undefined);
    this.frame.classList.toggle("elsewhere", trail.length > 0 && !current);
    this.reveal(0.35);
  }
}
