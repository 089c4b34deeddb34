// Draws a hint into an SVG that lies over a board. The play page loads this as a classic script, and the coach
// injects it into other people's pages. So it declares one name, imports nothing, and sets only SVG attributes,
// which no content security policy blocks. Every colour is doubled by a shape or a line style.

/**
 * @typedef {{cell: string, digit: number}} StepCandidate
 * @typedef {{cells: string[], digit: number}} StepNode
 * @typedef {"key" | "second" | "third" | "extra" | "on" | "off"} StepRole
 */

/**
 * A step of the hint engine, as its JSON has it.
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} title
 * @property {string} look What to say at depth 1.
 * @property {string} text What to say at depth 2.
 * @property {string} action What to say at depth 3.
 * @property {string[]} houses
 * @property {string[]} targets
 * @property {string[]} cells
 * @property {string[]} erase
 * @property {StepCandidate[]} set
 * @property {StepCandidate[]} ban
 * @property {StepCandidate[]} restore
 * @property {(StepCandidate & {role: StepRole})[]} marks
 * @property {{from: StepNode, to: StepNode, strong: boolean}[]} links
 */

/** @typedef {{x: number, y: number, width: number, height: number}} CellBox */

/**
 * @typedef {object} HintScene
 * @property {CellBox[]} boxes The 81 cells in reading order, in the SVG's own units. They may be unevenly spaced.
 * @property {boolean} dark Whether the board underneath is dark.
 * @property {Step | null} [step]
 * @property {number} [depth] 1 is where to look, 2 is why, 3 is the move.
 * @property {string[] | null} [candidates] 81 strings like "137", to show them all. They cover the board's own notes.
 */

/**
 * Replaces what the SVG holds with a scene. A scene with no step and no candidates clears it.
 * @type {(svg: SVGElement, scene: HintScene) => void}
 */
// biome-ignore lint/correctness/noUnusedVariables: the script that is loaded or joined after this one calls it
const drawHint = (() => {
  /** @typedef {{x: number, y: number}} Point */
  /** @typedef {Record<string, string | number>} Attributes */

  const LIGHT = {
    paper: "#ffffff",
    text: "#1b2230",
    note: "#566072",
    area: "#f5b301",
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
  /** @type {typeof LIGHT} */
  const DARK = {
    paper: "#171b24",
    text: "#ffffff",
    note: "#aab3c5",
    area: "#fbbf24",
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
  /** The roles that are drawn as polygons: the number of corners, and the angle of the first in turns. */
  const POLYGONS = new Map([
    ["second", [4, 1 / 8]],
    ["third", [4, 0]],
    ["extra", [6, 0]],
  ]);

  /** @param {string} cell */
  const indexOf = (cell) => (Number(cell[1]) - 1) * 9 + Number(cell[3]) - 1;

  /**
   * The first and the last cell of a house like "box 4".
   * @param {string} house
   */
  function cornersOf(house) {
    const n = Number(house.at(-1)) - 1;
    if (house.startsWith("row")) return [n * 9, n * 9 + 8];
    if (house.startsWith("column")) return [n, n + 72];
    const first = Math.floor(n / 3) * 27 + (n % 3) * 3;
    return [first, first + 20];
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

  /**
   * The point at some length from one point, on the way to another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} length
   */
  function towards(from, to, length) {
    const share = length / (distance(from, to) || 1);
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }

  /** @param {Point[]} points */
  const listed = (points) => points.map(({ x, y }) => `${x},${y}`).join(" ");

  /** @param {CellBox} box */
  const middleOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

  class Pen {
    /** @param {HintScene} scene */
    constructor({ boxes, dark }) {
      this.boxes = boxes;
      this.dark = dark;
      this.ink = dark ? DARK : LIGHT;
      this.drawn = document.createDocumentFragment();
      /** Every length is a share of a cell's side. */
      this.side = Math.min(boxes[0].width, boxes[0].height);
      this.chipRadius = this.side * 0.155;
    }

    /**
     * @param {string} name
     * @param {Attributes} attributes
     */
    add(name, attributes) {
      const element = document.createElementNS("http://www.w3.org/2000/svg", name);
      for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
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
      const { x, y } = middleOf(box);
      return { x: x + (((digit - 1) % 3) - 1) * box.width * 0.3, y: y + (Math.ceil(digit / 3) - 2) * box.height * 0.3 };
    }

    /**
     * @param {Point} at
     * @param {number} digit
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

    /** @param {string[]} candidates */
    allCandidates(candidates) {
      candidates.forEach((digits, index) => {
        if (digits) this.frame([index], 0.04, { fill: this.ink.paper, "fill-opacity": 0.94 });
        for (const digit of digits) this.digit(this.spot(index, +digit), +digit, this.ink.note, 0.24, 500);
      });
    }

    /** @param {Step} step */
    whereToLook({ houses, targets }) {
      const fill = this.ink.area;
      for (const house of houses) {
        const tint = { fill, "fill-opacity": this.dark ? 0.1 : 0.14 };
        this.frame(cornersOf(house), 0.02, { ...this.line(this.ink.target, 0.025, true), ...tint });
      }
      for (const cell of targets) {
        const tint = { fill, "fill-opacity": this.dark ? 0.16 : 0.26 };
        this.frame([indexOf(cell)], 0.02, { ...this.line(this.ink.target, 0.05), ...tint });
      }
    }

    /** @param {Step} step */
    why({ cells, erase, links, marks, ban, restore }) {
      for (const cell of cells) {
        const { x, y } = middleOf(this.boxes[indexOf(cell)]);
        this.add("circle", { cx: x, cy: y, r: this.side * 0.39, ...this.line(this.ink.key, 0.04) });
      }
      for (const cell of erase) this.strike(middleOf(this.boxes[indexOf(cell)]), this.side * 0.32, 0.06);
      for (const { from, to } of links) for (const node of [from, to]) this.group(node);
      for (const { from, to, strong } of links) this.arrow(from, to, strong);
      for (const mark of marks) this.chip(mark, mark.role);
      for (const candidate of restore) this.chip(candidate, "on");
      for (const candidate of ban) this.ban(candidate);
    }

    /** @param {Step} step */
    move({ set }) {
      for (const { cell, digit } of set) {
        this.frame([indexOf(cell)], 0.02, { ...this.line(this.ink.on, 0.05), fill: this.ink.paper });
        this.digit(middleOf(this.boxes[indexOf(cell)]), digit, this.ink.on, 0.6, 600);
      }
    }

    /**
     * A candidate that matters: solid if it counts, hollow if it is false, and in its role's shape.
     * @param {StepCandidate} candidate
     * @param {StepRole} role
     */
    chip({ cell, digit }, role) {
      const at = this.spot(indexOf(cell), digit);
      const colour = this.ink[role] ?? this.ink.key;
      const [fill, text] = role === "off" ? [this.ink.paper, colour] : [colour, this.ink.paper];
      const [corners, start] = POLYGONS.get(role) ?? [];
      if (corners) {
        const reach = this.chipRadius * (corners === 4 ? 1.28 : 1.12);
        const points = Array.from({ length: corners }, (_, n) => {
          const angle = 2 * Math.PI * (start + n / corners);
          return { x: at.x + reach * Math.cos(angle), y: at.y + reach * Math.sin(angle) };
        });
        this.add("polygon", { points: listed(points), fill });
      } else {
        this.add("circle", { cx: at.x, cy: at.y, r: this.chipRadius * 0.96, ...this.line(colour, 0.022), fill });
      }
      this.digit(at, digit, text, 0.24, 700);
    }

    /** @param {StepCandidate} candidate */
    ban({ cell, digit }) {
      const at = this.spot(indexOf(cell), digit);
      const outline = { ...this.line(this.ink.ban, 0.022), fill: this.ink.paper };
      this.add("circle", { cx: at.x, cy: at.y, r: this.chipRadius, ...outline });
      this.strike(at, this.chipRadius * 0.95, 0.022);
      this.digit(at, digit, this.ink.text, 0.25, 700);
    }

    /**
     * @param {Point} at
     * @param {number} reach
     * @param {number} width
     */
    strike({ x, y }, reach, width) {
      const ends = { x1: x - reach, y1: y - reach, x2: x + reach, y2: y + reach };
      this.add("line", { ...ends, ...this.line(this.ink.ban, width), "stroke-linecap": "round" });
    }

    /** @param {StepNode} node */
    spotsOf({ cells, digit }) {
      return cells.map((cell) => this.spot(indexOf(cell), digit));
    }

    /**
     * A band that joins the candidates of a grouped node.
     * @param {StepNode} node
     */
    group(node) {
      if (node.cells.length < 2) return;
      const band = { ...this.line(this.ink.link, 0.4), "stroke-opacity": 0.14, "stroke-linecap": "round" };
      this.add("polyline", { points: listed(this.spotsOf(node)), ...band, "stroke-linejoin": "round" });
    }

    /**
     * The point that a link bends towards, so that it clears what lies in line with it. A long link bows outwards
     * from its cell's middle, past the large digits. A short one swings inwards, where there is room.
     * @param {Point} from
     * @param {Point} to
     * @param {Point} middle
     */
    bendOf(from, to, middle) {
      const length = distance(from, to) || 1;
      const short = length < this.side * 0.9;
      const across = { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
      const inwards = across.x * (middle.x - from.x) + across.y * (middle.y - from.y) >= 0 ? 1 : -1;
      const bow = this.side * inwards * (short ? 0.85 - (0.7 * length) / this.side : -0.36);
      return { x: (from.x + to.x) / 2 + across.x * bow, y: (from.y + to.y) / 2 + across.y * bow };
    }

    /**
     * A link between the nearest candidates of two nodes.
     * @param {StepNode} fromNode
     * @param {StepNode} toNode
     * @param {boolean} strong
     */
    arrow(fromNode, toNode, strong) {
      const pairs = this.spotsOf(fromNode).flatMap((from) => this.spotsOf(toNode).map((to) => ({ from, to })));
      const { from, to } = pairs.sort((a, b) => distance(a.from, a.to) - distance(b.from, b.to))[0];
      const bend = this.bendOf(from, to, middleOf(this.boxes[indexOf(fromNode.cells[0])]));
      const [start, tip] = [from, to].map((end) => towards(end, bend, this.chipRadius));
      const neck = towards(tip, bend, this.side * 0.13);
      const d = `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${neck.x} ${neck.y}`;
      this.add("path", { d, ...this.line(this.ink.link, 0.034, !strong) });
      const barbs = [0.5, -0.5].map((side) => ({
        x: neck.x + (tip.y - neck.y) * side,
        y: neck.y - (tip.x - neck.x) * side,
      }));
      this.add("polygon", { points: listed([tip, ...barbs]), fill: this.ink.link });
    }
  }

  return (svg, scene) => {
    const { step, depth = 1, candidates } = scene;
    const pen = new Pen(scene);
    if (candidates) pen.allCandidates(candidates);
    if (step) pen.whereToLook(step);
    if (step && depth >= 2) pen.why(step);
    if (step && depth >= 3) pen.move(step);
    svg.replaceChildren(pen.drawn);
  };
})();
