// The strokes that boards and hints are drawn with.

import { indexOf, noteGrid, sizeOf } from "./symbols.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {{x: number, y: number, width: number, height: number}} CellBox */

/**
 * @typedef {object} Surface
 * @property {CellBox[]} boxes The cells in reading order, in the SVG's own units. They may be unevenly spaced.
 * @property {boolean} dark Whether the board underneath is dark.
 * @property {boolean} killer Whether it has cages, whose lines and sums must stay in view.
 * @property {Record<string, string[] | undefined>} [houses] The cells of each house, by its name.
 */

export class Brush {
  static #LIGHT = {
    paper: "#ffffff",
    text: "#1b2230",
    note: "#566072",
    area: "#f5b301",
    summed: "#0284c7",
    target: "#b45309",
    link: "#6d28d9",
    ban: "#d01c2e",
    key: "#047857",
    second: "#1d4ed8",
    third: "#a21caf",
    extra: "#c2410c",
    on: "#047857",
    off: "#1d4ed8",
  };
  static #DARK = {
    paper: "#171b24",
    text: "#ffffff",
    note: "#aab3c5",
    area: "#fbbf24",
    summed: "#38bdf8",
    target: "#fcd34d",
    link: "#c4b5fd",
    ban: "#ff8590",
    key: "#5ee6b0",
    second: "#93c5fd",
    third: "#f0abfc",
    extra: "#fdba74",
    on: "#5ee6b0",
    off: "#93c5fd",
  };

  /** @param {CellBox} box */
  static middleOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

  /** @param {Surface} surface */
  constructor({ boxes, dark, killer, houses }) {
    this.size = sizeOf(boxes);
    this.houses = houses;
    this.killer = killer;
    this.boxes = boxes;
    this.dark = dark;
    this.ink = dark ? Brush.#DARK : Brush.#LIGHT;
    this.drawn = document.createDocumentFragment();
    /** Every length is a share of a cell's side. */
    this.side = Math.min(boxes[0].width, boxes[0].height);
    /** The size of a candidate, as a share of its size on a classic board. */
    this.small = (killer ? 0.76 : 1) * (this.size > 9 ? 0.72 : 1);
    this.chipRadius = this.side * 0.155 * this.small;
    this.opacity = 1;
  }

  /** @param {string} cell */
  indexOf = (cell) => indexOf(cell, this.size);

  /** The indices of the cells of a house like "box 4". @param {string} house */
  cellsOf(house) {
    return this.houses?.[house]?.map(this.indexOf) ?? [];
  }

  /**
   * @param {string} name
   * @param {Attributes} attributes
   */
  add(name, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    if (this.opacity < 1) element.setAttribute("opacity", String(this.opacity));
    return this.drawn.appendChild(element);
  }

  /**
   * @param {string} stroke
   * @param {number} width
   * @param {boolean} [dashed]
   * @returns {Attributes}
   */
  line(stroke, width, dashed = false) {
    const dashes = dashed ? `${this.side * width * 2.2} ${this.side * width * 2}` : "none";
    return { fill: "none", stroke, "stroke-width": Math.max(1, this.side * width), "stroke-dasharray": dashes };
  }

  /**
   * A rounded rectangle from one cell to another.
   * @param {number[]} corners
   * @param {number} inset
   * @param {Attributes} look
   */
  frame([first, last = first], inset, look) {
    const [from, to, gap] = [this.boxes[first], this.boxes[last], this.side * inset];
    const [width, height] = [to.x + to.width - from.x - 2 * gap, to.y + to.height - from.y - 2 * gap];
    this.add("rect", { x: from.x + gap, y: from.y + gap, width, height, rx: this.side * 0.08, ...look });
  }

  /**
   * Outlines and fills some cells, which are in reading order.
   * @param {number[]} cells
   * @param {number} inset
   * @param {Attributes} look
   */
  area(cells, inset, look) {
    const spans = [
      (/** @type {number} */ n) => n % this.size,
      (/** @type {number} */ n) => Math.floor(n / this.size),
    ].map((line) => Math.max(...cells.map(line)) - Math.min(...cells.map(line)) + 1);
    if (spans[0] * spans[1] === cells.length) return this.frame([cells[0], cells[cells.length - 1]], inset, look);
    for (const index of cells) this.frame([index], 0, { ...look, stroke: "none", rx: 0 });
    this.add("path", { d: this.border(cells, { withRim: true }), ...look, fill: "none" });
  }

  /**
   * The path along the sides that part some cells from the others.
   * @param {number[]} cells
   * @param {{withRim: boolean}} how Whether the edge of the board counts as such a side.
   */
  border(cells, { withRim }) {
    const sides = cells.flatMap((index) => {
      const [{ x, y, width, height }, { size }] = [this.boxes[index], this];
      /** @type {[number, boolean, string][]} */
      const around = [
        [index - size, index < size, `M${x} ${y}h${width}`],
        [index + size, index >= size * (size - 1), `M${x} ${y + height}h${width}`],
        [index - 1, index % size === 0, `M${x} ${y}v${height}`],
        [index + 1, index % size === size - 1, `M${x + width} ${y}v${height}`],
      ];
      return around.filter(([other, isRim]) => (isRim ? withRim : !cells.includes(other)));
    });
    return sides.map(([, , path]) => path).join("");
  }

  /**
   * Where a candidate stands: notes are laid out like a telephone's keys.
   * @param {number} index
   * @param {number} digit
   */
  spot(index, digit) {
    const box = this.boxes[index];
    const { x, y } = Brush.middleOf(box);
    const [columns, rows] = noteGrid(this.size);
    const across = (((digit - 1) % columns) + 0.5) / columns - 0.5;
    const down = (Math.ceil(digit / columns) - 0.5) / rows - 0.5;
    const [right, below] = this.killer ? [across * 0.72, 0.08 + down * 0.66] : [across * 0.9, down * 0.9];
    return { x: x + right * box.width, y: y + below * box.height };
  }

  /** Hides a cell's notes or its digit. @param {number} index @param {number} opacity */
  blank(index, opacity = 1) {
    const [paper, { x, y, width, height }] = [{ fill: this.ink.paper, "fill-opacity": opacity }, this.boxes[index]];
    if (!this.killer) return this.frame([index], 0.04, paper);
    this.add("rect", {
      x: x + 0.12 * width,
      y: y + 0.24 * height,
      width: 0.76 * width,
      height: 0.65 * height,
      ...paper,
    });
  }

  /**
   * @param {Point} at
   * @param {number | string} digit
   * @param {string} fill
   * @param {number} size
   * @param {number} weight
   */
  digit({ x, y }, digit, fill, size, weight) {
    const font = {
      "font-family": "Inter, system-ui, sans-serif",
      "font-size": this.side * size,
      "font-weight": weight,
      "letter-spacing": typeof digit === "number" && digit > 9 ? -0.07 * this.side * size : 0,
    };
    this.add("text", { x, y, dy: "0.36em", "text-anchor": "middle", fill, ...font }).textContent = String(digit);
  }
}
