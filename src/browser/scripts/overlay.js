// The coach's marks on the board and its panel beside it.

/**
 * What to show, as coach/scene.rs describes it.
 * @typedef {object} CoachScene
 * @property {Area[]} cells As shares of the board.
 * @property {boolean} dark
 * @property {Step | null} step
 * @property {number} depth
 * @property {string[] | null} candidates
 * @property {string} title
 * @property {string} text
 * @property {boolean} asking Whether the text is a question.
 */

/** Command, label and key. */
const BUTTONS = [
  ["hint", "Hint", "h"],
  ["move", "Make the move", "H"],
  ["single", "Next single", "s"],
  ["singles", "All singles", "S"],
  ["check", "Check my board"],
  ["candidates", "Show all candidates"],
  ["notes", "Fill in my notes"],
  ["solve", "Solve the rest"],
];
const PANEL = { widths: [300, 240], height: 400, gap: 12, least: { width: 150, height: 90 } };

/** @param {Node} parent @param {string} tag @param {object} properties */
const append = (parent, tag, properties = {}) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

/** @param {Area} area */
const inPixels = (area) => Object.fromEntries(Object.entries(area).map(([side, length]) => [side, `${length}px`]));

/**
 * The best place for the panel: never on the board, then clear of the keypad and other controls, then near.
 * @param {Area} board
 * @param {Area[]} keys
 * @param {Area[]} controls
 */
function placeBeside(board, keys, controls) {
  const { width, height } = viewportArea();
  const [right, bottom] = [board.left + board.width, board.top + board.height];
  const strips = [
    { left: right, top: 0, width: width - right, height },
    { left: 0, top: 0, width: board.left, height },
    { left: 0, top: bottom, width, height: height - bottom },
    { left: 0, top: 0, width, height: board.top },
  ];
  /** @type {Area[]} */
  const places = [];
  for (const [strip, widest] of strips.flatMap((one) =>
    PANEL.widths.map((most) => /** @type {const} */ ([one, most])),
  )) {
    const size = {
      width: Math.min(widest, strip.width - 2 * PANEL.gap),
      height: Math.min(PANEL.height, strip.height - 2 * PANEL.gap),
    };
    if (size.width < PANEL.least.width || size.height < PANEL.least.height) continue;
    const top = Math.min(
      Math.max(board.top, strip.top + PANEL.gap),
      strip.top + strip.height - PANEL.gap - size.height,
    );
    for (let left = strip.left + strip.width - PANEL.gap - size.width; left >= strip.left + PANEL.gap; left -= 8) {
      places.push({ left, top, ...size });
    }
  }
  const cost = (/** @type {Area} */ place) => {
    const padded = { ...place, left: place.left - 2 * PANEL.gap, width: place.width + 4 * PANEL.gap };
    const covered = (/** @type {Area[]} */ areas) => areas.reduce((sum, area) => sum + overlapOf(area, padded), 0);
    const [from, to] = [centreOf(board), centreOf(place)];
    return (
      100 * covered(keys) + 4 * covered(controls) - sizeOf(place) / 4 + 10 * Math.hypot(to.x - from.x, to.y - from.y)
    );
  };
  const costed = places
    .filter((place) => isWithin(place, viewportArea()))
    .map((place) => ({ place, cost: cost(place) }));
  return costed.sort((a, b) => a.cost - b.cost).at(0)?.place;
}

// biome-ignore lint/correctness/noUnusedVariables: agent.js uses it
class Overlay {
  /** @param {string} css @param {(command: string) => void} send */
  constructor(css, send) {
    this.host = Object.assign(document.createElement("div"), { id: OVERLAY_ID });
    const root = this.host.attachShadow({ mode: "open" });
    // A content security policy may block a style element, but not this.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [sheet];
    this.marks = root.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    this.marks.setAttribute("preserveAspectRatio", "none");
    this.panel = append(root, "section", { ariaLabel: "Sudoku Pilot", className: "adrift" });

    /** @param {Node} parent @param {string[]} button */
    const addButton = (parent, [command, textContent, key]) => {
      const button = append(parent, "button", { name: command, textContent, onclick: () => send(command) });
      if (key) append(button, "kbd", { textContent: key, ariaHidden: "true" });
      return button;
    };
    addButton(append(this.panel, "header", { textContent: "Sudoku Pilot" }), ["clear", "Clear", "Esc"]);
    const menu = append(this.panel, "nav");
    this.buttons = Object.fromEntries(BUTTONS.map((button) => [button[0], addButton(menu, button)]));
    const message = append(this.panel, "article", { role: "status" });
    this.title = append(message, "h2");
    this.text = append(message, "p");
    addButton(message, ["confirm", "Yes, it is read right"]);
    this.waiting = append(this.panel, "footer", { role: "status" });
    // The board keeps the focus and its selection, and the page sees nothing of these clicks.
    this.panel.addEventListener("mousedown", (event) => event.preventDefault());
    for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "click"]) {
      this.panel.addEventListener(type, (event) => event.stopPropagation());
    }
    /** @type {Area[]} */
    this.cells = [];
    this.layout = "";
    this.follow(null, () => []);
  }

  /** Puts the marks on the board and the panel beside it. @param {Area | null} board @param {() => Element[]} keypad */
  follow(board, keypad) {
    if (!this.host.isConnected) document.documentElement?.append(this.host);
    const layout = JSON.stringify([board, viewportArea()]);
    if (layout === this.layout) return;
    this.layout = layout;
    this.marks.style.display = board ? "" : "none";
    if (!board) return;
    const origin = areaOf(this.host);
    Object.assign(
      this.marks.style,
      inPixels({ ...board, left: board.left - origin.left, top: board.top - origin.top }),
    );

    const controls = matching("button, a, input, select").filter(isShown);
    const place = placeBeside(board, keypad().map(areaOf), controls.map(areaOf));
    this.panel.hidden = !place;
    this.panel.classList.remove("adrift");
    if (place) Object.assign(this.panel.style, inPixels(place), { height: "", maxHeight: `${place.height}px` });
  }

  /** Returns the indices of the cells that are drawn on. @param {CoachScene} scene */
  show({ cells, dark, step, depth, candidates, title, text, asking }) {
    this.panel.classList.toggle("dark", dark);
    this.title.textContent = title;
    this.text.textContent = text;
    this.panel.classList.toggle("asking", asking);
    this.buttons.hint.firstChild?.replaceWith(step && depth === 1 ? "Explain why" : "Hint");
    this.buttons.candidates.ariaPressed = String(Boolean(candidates));
    this.cells = cells;
    this.marks.style.clipPath = "";
    const { left, top, width, height } = areaOf(this.marks);
    if (!cells.length || !width) {
      this.marks.replaceChildren();
      return [];
    }
    this.marks.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const boxes = cells.map((cell) => ({
      x: cell.left * width,
      y: cell.top * height,
      width: cell.width * width,
      height: cell.height * height,
    }));
    drawHint(this.marks, { boxes, dark, step, depth, candidates });
    const drawn = [...this.marks.children].map(areaOf);
    const isDrawnOn = (/** @type {CellBox} */ box) =>
      drawn.some((mark) => overlapOf(mark, { ...box, left: left + box.x, top: top + box.y }) > 2);
    return [...boxes.keys()].filter((index) => isDrawnOn(boxes[index]));
  }

  /** Takes the marks off these cells until the next scene, and leaves the rest as they are. @param {number[]} indices */
  lift(indices) {
    /** @param {Area} area */
    const outline = ({ left, top, width, height }) => {
      const [x, y, right, bottom] = [left, top, left + width, top + height].map((share) => `${share * 100}%`);
      return `0 0, ${x} ${y}, ${right} ${y}, ${right} ${bottom}, ${x} ${bottom}, ${x} ${y}, 0 0`;
    };
    const holes = indices.flatMap((index) => this.cells[index] ?? []);
    if (holes.length === this.cells.length) return this.marks.replaceChildren();
    const whole = { left: -0.1, top: -0.1, width: 1.2, height: 1.2 };
    this.marks.style.clipPath = `polygon(evenodd, ${[whole, ...holes].map(outline)})`;
  }
}
