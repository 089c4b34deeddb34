// The strokes that boards and hints are drawn with.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {{x: number, y: number, width: number, height: number}} CellBox */

/**
 * @typedef {object} Surface
 * @property {CellBox[]} boxes The 81 cells in reading order, in the SVG's own units. They may be unevenly spaced.
 * @property {boolean} dark Whether the board underneath is dark.
 * @property {boolean} killer Whether it has cages, whose lines and sums must stay in view.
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

  /** @param {string} cell */
  static indexOf = (cell) => (Number(cell[1]) - 1) * 9 + Number(cell[3]) - 1;

  /**
   * The first and the last cell of a house like "box 4".
   * @param {string} house
   */
  static cornersOf(house) {
    const n = Number(house.at(-1)) - 1;
    if (house.startsWith("row")) return [n * 9, n * 9 + 8];
    if (house.startsWith("column")) return [n, n + 72];
    const first = Math.floor(n / 3) * 27 + (n % 3) * 3;
    return [first, first + 20];
  }

  /** @param {CellBox} box */
  static middleOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

  /** @param {Surface} surface */
  constructor({ boxes, dark, killer }) {
    this.killer = killer;
    this.boxes = boxes;
    this.dark = dark;
    this.ink = dark ? Brush.#DARK : Brush.#LIGHT;
    this.drawn = document.createDocumentFragment();
    /** Every length is a share of a cell's side. */
    this.side = Math.min(boxes[0].width, boxes[0].height);
    /** The size of a candidate, as a share of its size on a classic board. */
    this.small = killer ? 0.76 : 1;
    this.chipRadius = this.side * 0.155 * this.small;
    this.opacity = 1;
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
   * Where a candidate stands: notes are laid out like a telephone's keys.
   * @param {number} index
   * @param {number} digit
   */
  spot(index, digit) {
    const box = this.boxes[index];
    const { x, y } = Brush.middleOf(box);
    const [across, down] = [((digit - 1) % 3) - 1, Math.ceil(digit / 3) - 2];
    const [right, below] = this.killer ? [across * 0.24, 0.08 + down * 0.22] : [across * 0.3, down * 0.3];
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
    };
    this.add("text", { x, y, dy: "0.36em", "text-anchor": "middle", fill, ...font }).textContent = String(digit);
  }
}
