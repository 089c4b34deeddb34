// The coach's panel: its buttons and words, and how a person drags and collapses it.

import { Teller } from "../shared/tell.js";
import { areaOf, viewportArea } from "./dom.js";
import { holdsOnlyHeader, nearestPlace, PANEL_EXTENTS, Scout } from "./placement.js";

/** @import {TellerHost} from "../shared/tell.js" */
/** @import {GuideRequest, Scene} from "../shared/wire.js" */
/** @import {Area, Spot} from "./dom.js" */
/** @import {Extent} from "./placement.js" */

/**
 * @typedef {object} PanelSettings
 * @property {Spot | null} spot Its top left corner, as shares of the viewport. With null it places itself.
 * @property {boolean} collapsed
 * @property {boolean} knows_names
 *
 * @typedef {object} PanelOptions
 * @property {(command: string | GuideRequest) => void} send
 * @property {TellerHost["point"]} point
 * @property {PanelSettings} settings
 * @property {(settings: PanelSettings) => void} remember Called whenever the person changes them.
 */

/**
 * What to show, as the coach sends it.
 * @typedef {object} CoachScene
 * @property {Area[]} cells As shares of the board.
 * @property {boolean} dark
 * @property {boolean} killer
 * @property {string | null} cage What the selected cell's cage can still be.
 * @property {Scene | null} scene
 * @property {string[] | null} candidates
 * @property {string} message What the coach has to say beside the scene, or nothing.
 * @property {string | null} answer The label of the button that says yes, when the message is a question.
 * @property {boolean} why_not Whether "Why not?" is open.
 */

/** The commands that are requests to the hint guide. */
const GUIDE_REQUESTS = /** @type {const} */ (["hint", "nudge", "why-not", "cell", "check", "back", "next"]);
/** @param {string} name @returns {string | GuideRequest} */
export function commandNamed(name) {
  const ask = GUIDE_REQUESTS.find((request) => request === name);
  return ask ? { ask } : name;
}

/** Command, label and key. The first four stay while a step is explained. */
const PANEL_BUTTONS = [
  ["hint", "Hint", "h"],
  ["move", "Play it", "H"],
  ["why-not", "Why not?", "y"],
  ["cell", "This cell", "e"],
  ["nudge", "A nudge", "i"],
  ["check", "Check my board"],
  ["single", "Next single", "s"],
  ["singles", "Naked singles", "S"],
  ["every-single", "To the hard part"],
  ["candidates", "Show all candidates"],
  ["notes", "Fill in my notes"],
  ["solve", "Solve the rest"],
];
/** @type {Record<string, string>} */
const PANEL_TIPS = {
  move: "Make the hint's move",
  "why-not": "Why can the selected cell not hold a digit?",
  cell: "Help with this cell: the steps to the selected cell's digit",
  nudge: "Less than a hint",
  singles: "Place every cell that has one candidate",
  "every-single": "Play all singles, the hidden ones too",
  dock: "Let the panel find its own place",
};
const PANEL_NAME = "Sudoku Pilot";
const PANEL_WELCOME = "Play as usual. When you are stuck, press h to see where to look, and h again to learn why.";
const PANEL_WHY_NOT = "“Why not?” is open. Each digit is a question about the selected cell, and nothing is entered.";
const PANEL_TICK_MS = 250;
/** A press that slips less than this is no drag. */
const LEAST_DRAG = 4;

/** @param {Node} parent @param {string} tag @param {object} properties */
const append = (parent, tag, properties = {}) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

/** @param {Record<string, number>} lengths */
export const inPixels = (lengths) =>
  Object.fromEntries(Object.entries(lengths).map(([name, value]) => [name, `${value}px`]));

export class Panel {
  #scout = new Scout();
  #timer = setInterval(() => document.hidden || this.#arrange(), PANEL_TICK_MS);
  /** Where the board was last seen. @type {Area | null} */
  #board = null;
  #isBoardLost = true;
  /** @type {Area | null} */
  #place = null;
  /** What the place was last fitted to, while the person's choice decides it. */
  #fitted = "";
  #isDragged = false;
  /** Whether the person opened it where only its header has room. */
  #isHeldOpen = false;
  #settings;
  #remember;
  #section;
  #parts;
  #teller;
  #words = PANEL_NAME;
  /** @type {Record<string, HTMLElement>} */
  #buttons = {};

  /** @param {ShadowRoot} root @param {PanelOptions} options */
  constructor(root, { send, point, settings, remember }) {
    this.#settings = { ...settings };
    this.#remember = remember;
    /** @param {Node} parent @param {string[]} button @param {() => void} onclick */
    const addButton = (parent, [name, textContent, key], onclick = () => send(commandNamed(name))) => {
      this.#buttons[name] = append(parent, "button", { name, textContent, onclick, title: PANEL_TIPS[name] ?? "" });
      if (key) append(this.#buttons[name], "kbd", { textContent: key, ariaHidden: "true" });
    };
    const section = append(root, "section", { ariaLabel: PANEL_NAME, className: "silent", hidden: true });
    const header = append(section, "header");
    append(header, "strong", { textContent: PANEL_NAME });
    const summary = append(header, "output", { textContent: PANEL_NAME });
    addButton(header, ["earlier", "‹"], () => send({ ask: "back" }));
    addButton(header, ["later", "›"], () => send({ ask: "next" }));
    addButton(header, ["dock", "Auto"], () => this.#dock());
    addButton(header, ["clear", "Clear", "Esc"]);
    addButton(header, ["collapse", ""], () => this.#toggle());
    this.#buttons.earlier.ariaLabel = "Back";
    this.#buttons.later.ariaLabel = "Next";
    const notice = append(section, "div", { className: "notice", role: "status" });
    append(notice, "p", { textContent: PANEL_WHY_NOT });
    addButton(notice, ["resume", "Back to the game", "Esc"], () => send("clear"));
    const menu = append(section, "nav");
    for (const button of PANEL_BUTTONS) addButton(menu, button);
    const message = append(section, "article", { role: "status" });
    const text = append(message, "p", { textContent: PANEL_WELCOME });
    this.#teller = new Teller({ ask: send, point, learnNames: () => this.#learnNames() });
    message.append(this.#teller.element);
    const answers = append(section, "div", { className: "answers" });
    addButton(answers, ["confirm", ""]);
    addButton(answers, ["cancel", "Cancel"], () => send("clear"));
    this.#parts = {
      summary,
      text,
      cage: append(section, "aside"),
      status: append(section, "footer", { role: "status" }),
    };
    this.#section = section;

    header.addEventListener("pointerdown", (event) => this.#drag(header, event));
    // The board keeps the focus and its selection, and the page sees nothing of these clicks.
    section.addEventListener("mousedown", (event) => event.preventDefault());
    for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "click"]) {
      section.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  /** @param {Area | null} board */
  follow(board) {
    if (board && !this.#board) this.#forgetPlace();
    this.#board = board ?? this.#board;
    this.#isBoardLost = !board;
    this.#arrange();
  }

  /** @param {CoachScene} shown */
  show({ dark, cage, scene, candidates, message, answer, why_not }) {
    const silent = !message && !scene?.text && !why_not;
    const explaining = Boolean(scene?.depth === "why" || scene?.lesson || scene?.choices);
    const [asking, tabular, stepping] = [answer !== null, message.includes("\n"), Boolean(scene?.progress)];
    const states = { dark, silent, explaining, stepping, asking, tabular, questioning: why_not, thinking: false };
    for (const [name, isOn] of Object.entries(states)) this.#section.classList.toggle(name, isOn);
    this.#parts.text.textContent = silent ? PANEL_WELCOME : message;
    this.#parts.cage.textContent = cage;
    const isNew = this.#teller.show(scene, dark);
    this.#words = message || (scene?.choices ? `${scene.title} Press its key.` : scene?.text) || PANEL_NAME;
    this.#buttons.confirm.textContent = answer;
    this.#buttons.hint.firstChild?.replaceWith(scene?.depth === "look" ? "Explain why" : "Hint");
    this.#buttons.candidates.ariaPressed = String(Boolean(candidates));
    this.#summarise();
    if (isNew) this.#teller.scrollToSentence();
  }

  /** @param {string | null} cell */
  light(cell) {
    this.#teller.light(cell);
  }

  setThinking() {
    this.#section.classList.add("thinking");
  }

  #learnNames() {
    if (this.#settings.knows_names) return false;
    this.#settings.knows_names = true;
    this.#remember({ ...this.#settings });
    return true;
  }

  /** @param {string} text */
  setStatus(text) {
    this.#parts.status.textContent = text;
    this.#summarise();
  }

  stop() {
    clearInterval(this.#timer);
  }

  /** Copies the words into the header, which shows them when there is no room for the rest of the panel. */
  #summarise() {
    const { summary, status } = this.#parts;
    const notice = this.#section.matches(".questioning") ? "Nothing is entered until you press Esc. " : "";
    const words = notice + (status.textContent || this.#words);
    Object.assign(summary, { textContent: words, title: words });
    this.#arrange();
  }

  #forgetPlace() {
    this.#place = null;
    this.#fitted = "";
    this.#scout.forget();
  }

  #dock() {
    this.#settings.spot = null;
    this.#isHeldOpen = false;
    this.#remember({ ...this.#settings });
    this.#forgetPlace();
    this.#arrange();
  }

  #toggle() {
    this.#settings.collapsed = this.#buttons.collapse.ariaExpanded === "true";
    if (this.#isHeldOpen) this.#forgetPlace();
    this.#isHeldOpen = !this.#settings.collapsed && this.#section.matches(".cramped");
    this.#remember({ ...this.#settings });
    this.#take(this.#place);
    this.#arrange();
  }

  /** @param {HTMLElement} handle @param {PointerEvent} press */
  #drag(handle, press) {
    const isOnButton = press.target instanceof Element && press.target.closest("button");
    if (press.button !== 0 || isOnButton || !this.#board) return;
    const from = areaOf(this.#section);
    const released = new AbortController();
    /** @param {number} left @param {number} top */
    const choose = (left, top) => {
      const { width, height } = viewportArea();
      this.#settings.spot = { x: left / width, y: top / height };
    };
    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const [across, down] = [clientX - press.clientX, clientY - press.clientY];
      this.#isDragged ||= Math.hypot(across, down) >= LEAST_DRAG;
      if (this.#isDragged) choose(from.left + across, from.top + down);
      this.#arrange();
    };
    const drop = () => {
      released.abort();
      if (!this.#isDragged) return;
      this.#isDragged = false;
      // The pointer may have gone on over the board, or out of the window.
      const { left, top } = this.#place ?? from;
      choose(left, top);
      this.#remember({ ...this.#settings });
    };
    handle.setPointerCapture(press.pointerId);
    handle.addEventListener("pointermove", move, released);
    handle.addEventListener("lostpointercapture", drop, released);
  }

  /**
   * The corner that the person chose, if any. We ignore it while the board is lost, since the board may reappear there.
   */
  #chosenCorner() {
    const [{ spot }, { width, height }] = [this.#settings, viewportArea()];
    if (this.#isBoardLost && !this.#isDragged) return null;
    if (spot) return { left: spot.x * width, top: spot.y * height };
    return this.#isHeldOpen && this.#place ? { left: this.#place.left, top: this.#place.top } : null;
  }

  #arrange() {
    const [corner, board, section] = [this.#chosenCorner(), this.#board, this.#section];
    if (!section.isConnected) return;
    const fitted = corner ? JSON.stringify([corner, board, viewportArea(), this.#settings, section.textContent]) : "";
    if (corner && board) {
      if (fitted !== this.#fitted) this.#fit(corner, board);
    } else {
      const place = this.#scout.review(this.#place, board);
      if (place !== this.#place || this.#fitted) this.#take(place);
    }
    this.#fitted = fitted;
  }

  /** Places the panel near a corner. We measure it first, so that a short panel can go right to the window's foot.
   * @param {{left: number, top: number}} corner @param {Area} board */
  #fit(corner, board) {
    const [full] = PANEL_EXTENTS;
    this.#take({ ...corner, ...full });
    const { width, height } = areaOf(this.#section);
    const place = nearestPlace({ ...corner, width, height }, board);
    this.#take(place, place?.width === width && place.height === height ? full : place);
  }

  /** @param {Area | null} place @param {Extent | null} room What its content is laid out for. */
  #take(place, room = place) {
    const [section, { spot, collapsed }] = [this.#section, this.#settings];
    this.#place = place;
    section.hidden = !place;
    if (!place || !room) return;
    const cramped = holdsOnlyHeader(room) && !this.#isHeldOpen;
    const states = { collapsed, cramped, adrift: !this.#board };
    for (const [name, isOn] of Object.entries(states)) section.classList.toggle(name, isOn);
    Object.assign(section.style, inPixels({ left: place.left, top: place.top, width: place.width }));
    section.style.setProperty("--room", `${room.height}px`);
    const isOpen = !collapsed && !cramped;
    const label = isOpen ? "Collapse the panel" : "Open the panel";
    Object.assign(this.#buttons.collapse, { ariaExpanded: String(isOpen), ariaLabel: label, title: label });
    this.#buttons.dock.hidden = !spot && !this.#isHeldOpen;
  }
}
