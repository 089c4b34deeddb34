// What the coach adds to a page: its marks on the board, and the host that holds them and the panel.

import { drawPointer, drawScene } from "../shared/draw.js";
import { nameOf, sizeOf } from "../shared/symbols.js";
import { areaOf, OVERLAY_ID, overlapOf } from "./dom.js";
import { inPixels, Panel } from "./panel.js";

/** @import {CellBox, Surface} from "../shared/brush.js" */
/** @import {Area, Spot} from "./dom.js" */
/** @import {CoachScene} from "./face.js" */
/** @import {PanelOptions} from "./panel.js" */

export class Overlay {
  host = Object.assign(document.createElement("div"), { id: OVERLAY_ID });
  #marks = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** The light on a cell whose name is pointed at. */
  #pointer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** @type {Surface | null} */
  #surface = null;
  /** @type {Area[]} */
  #cells = [];
  #layout = "";
  #isRemoved = false;
  #panel;

  /** @param {{css: string} & Omit<PanelOptions, "point">} options */
  constructor({ css, ...options }) {
    const root = this.host.attachShadow({ mode: "open" });
    // A content security policy may block a style element, but not this.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [sheet];
    for (const layer of [this.#marks, this.#pointer]) layer.setAttribute("preserveAspectRatio", "none");
    root.append(this.#marks, this.#pointer);
    this.#pointer.classList.add("pointer");
    const point = (/** @type {string | null} */ name) =>
      this.#surface ? drawPointer(this.#pointer, this.#surface, name) : this.#pointer.replaceChildren();
    this.#panel = new Panel(root, { ...options, point });
    this.follow(null);
  }

  /** Puts the marks on the board and the panel beside it. @param {Area | null} board */
  follow(board) {
    if (this.#isRemoved) return;
    if (!this.host.isConnected) document.documentElement?.append(this.host);
    this.#panel.follow(board);
    const origin = areaOf(this.host);
    const area = board && { ...board, left: board.left - origin.left, top: board.top - origin.top };
    const layout = JSON.stringify(area);
    if (layout === this.#layout) return;
    this.#layout = layout;
    for (const layer of [this.#marks, this.#pointer]) {
      Object.assign(layer.style, area && inPixels(area), { display: area ? "" : "none" });
    }
  }

  /** Returns the indices of the cells that are drawn on. @param {CoachScene} shown */
  show(shown) {
    const { cells, dark, killer, houses, scene, candidates } = shown;
    this.#surface = null;
    this.#panel.show(shown);
    this.#cells = cells;
    this.#marks.style.clipPath = "";
    const { left, top, width, height } = areaOf(this.#marks);
    if (!cells.length || !width) {
      this.#marks.replaceChildren();
      return [];
    }
    for (const layer of [this.#marks, this.#pointer]) layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const boxes = cells.map((cell) => ({
      x: cell.left * width,
      y: cell.top * height,
      width: cell.width * width,
      height: cell.height * height,
    }));
    this.#surface = { boxes, dark, killer, houses };
    const extras = { candidates: candidates && (scene?.candidates ?? candidates), room: { left, top } };
    drawScene(this.#marks, this.#surface, scene, extras);
    const drawn = [...this.#marks.children].map(areaOf);
    const isDrawnOn = (/** @type {CellBox} */ box) =>
      drawn.some((mark) => overlapOf(mark, { ...box, left: left + box.x, top: top + box.y }) > 2);
    return [...boxes.keys()].filter((index) => isDrawnOn(boxes[index]));
  }

  /**
   * Takes the marks off these cells until the next scene, and leaves the rest as they are.
   * @param {number[]} indices
   */
  lift(indices) {
    /** @param {Area} area */
    const outline = ({ left, top, width, height }) => {
      const [x, y, right, bottom] = [left, top, left + width, top + height].map((share) => `${share * 100}%`);
      return `0 0, ${x} ${y}, ${right} ${y}, ${right} ${bottom}, ${x} ${bottom}, ${x} ${y}, 0 0`;
    };
    const holes = indices.flatMap((index) => this.#cells[index] ?? []);
    if (holes.length === this.#cells.length) return this.#marks.replaceChildren();
    const whole = { left: -0.1, top: -0.1, width: 1.2, height: 1.2 };
    this.#marks.style.clipPath = `polygon(evenodd, ${[whole, ...holes].map(outline)})`;
  }

  /** Lights the name of the cell under a point, given as shares of the board. @param {Spot | null} spot */
  pointAt(spot) {
    const index = spot
      ? this.#cells.findIndex((cell) => overlapOf({ left: spot.x, top: spot.y, width: 0.001, height: 0.001 }, cell))
      : -1;
    this.#panel.teller.light(index < 0 ? null : nameOf(index, sizeOf(this.#cells)));
  }

  /** Turns a page of the panel's words, or else goes to another step or link. @param {"back" | "next"} way */
  turn(way) {
    this.#panel.teller.turn(way);
  }

  /** Hides the pointer's light during screenshots, since the program does not know of it. @param {boolean} isLooking */
  setLooking(isLooking) {
    this.#pointer.classList.toggle("unseen", isLooking);
  }

  /** Shows that an answer is on its way, if it is slow to come. */
  setThinking() {
    this.#panel.setThinking();
  }

  /** Says what the coach is waiting for. @param {string} text */
  setStatus(text) {
    this.#panel.setStatus(text);
  }

  /** While we type, the panel says so, and lets our clicks through to a picker beneath it. @param {boolean} isTyping */
  setTyping(isTyping) {
    if (this.host.classList.contains("typing") !== isTyping)
      this.#panel.setTyping(this.host.classList.toggle("typing"));
  }

  /** The marks on the board. */
  get marks() {
    return this.#marks;
  }

  remove() {
    this.#isRemoved = true;
    this.#panel.stop();
    this.host.remove();
  }
}
