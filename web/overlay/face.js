// What the coach's panel holds below its header: the ladder of help, the words, and the list behind More.

import { nextRung } from "../shared/ladder.js";
import { addElement, lessonElement } from "../shared/lesson.js";
import { Teller } from "../shared/tell.js";

/** @import {TellerHost} from "../shared/tell.js" */
/** @import {GuideRequest, Scene} from "../shared/wire.js" */
/** @import {Area} from "./dom.js" */

/**
 * What to show, as the coach sends it.
 * @typedef {object} CoachScene
 * @property {Area[]} cells As shares of the board.
 * @property {boolean} dark
 * @property {boolean} killer
 * @property {Record<string, string[]>} houses The cells of each house, by its name.
 * @property {string | null} heading What the selected cell's cage can still be, or which rules were read.
 * @property {Scene | null} scene
 * @property {string[] | null} candidates
 * @property {string} message What the coach has to say beside the scene, or nothing.
 * @property {string | null} answer The label of the button that says yes, when the message is a question.
 * @property {boolean} why_not Whether "Why not?" is open.
 * @property {boolean} has_review Whether the game is won, and its review can be opened.
 * @property {unknown} bookmark Only a coach can read this.
 *
 * @typedef {(command: string | GuideRequest) => void} Send
 * @typedef {{name: string, label: string, act: () => void}} Offer A button of the menu that is no command of the coach.
 */

/** The commands that are requests to the hint guide. */
const GUIDE_REQUESTS = /** @type {const} */ (["hint", "nudge", "why-not", "cell", "check", "back", "next"]);
/** @param {string} name @returns {string | GuideRequest} */
export function commandNamed(name) {
  const ask = GUIDE_REQUESTS.find((request) => request === name);
  return ask ? { ask } : name;
}

/** The groups behind More. Each button has its command, its label and perhaps a key. */
const MENU = {
  "Ask about the selected cell": [
    ["why-not", "Why not a digit?", "y"],
    ["cell", "Find its digit", "e"],
  ],
  "Look at my board": [
    ["check", "Check my board"],
    ["candidates", "Show candidates"],
  ],
  "Type for me": [
    ["move", "Make the next move", "H"],
    ["notes", "Fill in my notes"],
    ["single", "One obvious digit", "s"],
    ["singles", "All obvious digits", "S"],
    ["every-single", "Skip to the hard part"],
    ["solve", "Solve the rest"],
  ],
  "In Sudoku Pilot": [["continue", "Continue this puzzle here"]],
};
const WELCOME = "Play as usual. If you are stuck, each press of Hint tells you a little more.";
const TYPING = "Typing for you. The page takes none of your keys or clicks until that is done. Esc stops it.";
const WHY_NOT = "A digit now asks “why not?”, and is not entered.";

/**
 * @param {Element} parent
 * @param {string[]} button Its name, its label and perhaps a key.
 * @param {(event: MouseEvent) => void} onclick
 */
export function addButton(parent, [name, label, key], onclick) {
  const button = Object.assign(addElement(parent, "button"), { name, onclick });
  addElement(button, "span", "", label);
  if (key) addElement(button, "kbd", "", key).ariaHidden = "true";
  return button;
}

/** @param {Element} button @param {string} label */
const relabel = (button, label) => button.firstElementChild?.replaceChildren(label);

export class Face {
  /** @type {CoachScene | null} */
  #shown = null;
  #rung = nextRung(null);
  #isTyping = false;
  #send;
  #section;
  #buttons;
  #parts;
  teller;

  /** @param {HTMLElement} section @param {Send} send @param {Offer[]} offers @param {Omit<TellerHost, "ask">} host */
  constructor(section, send, offers, host) {
    this.#section = section;
    this.#send = send;
    const bar = addElement(section, "nav");
    const ladder = addButton(bar, ["ladder", ""], () => this.climb());
    ladder.title = "Each press tells a little more";
    addButton(bar, ["review", "Open the review"], () => send("review"));
    const more = addButton(bar, ["more", "More"], () => this.#showMenu(more.ariaExpanded !== "true"));
    const menu = addElement(section, "div", "menu");
    for (const [title, buttons] of Object.entries(MENU)) {
      const group = Object.assign(addElement(menu, "div"), { role: "group", ariaLabel: title });
      addElement(group, "small", "", title);
      for (const button of buttons) addButton(group, button, () => this.#choose(button[0]));
    }
    for (const { name, label, act } of offers) addButton(menu.lastElementChild ?? menu, [name, label], act);
    const notice = Object.assign(addElement(section, "div", "notice"), { role: "status" });
    addElement(notice, "p", "", WHY_NOT);
    addButton(notice, ["resume", "Back to the game", "Esc"], () => send("clear"));
    const [digits, status] = [addElement(section, "div", "digits"), addElement(section, "footer")];
    status.role = "status";
    this.teller = new Teller({ ...host, ask: send });
    addElement(section, "article").append(this.teller.element);
    const lesson = Object.assign(addElement(section, "div", "reading"), { tabIndex: 0 });
    addButton(section, ["leave-lesson", "‹ Back to the hint"], () => send({ ask: "lesson" }));
    const answers = addElement(section, "div", "answers");
    // The second half of a double click in the menu must not say yes.
    const confirm = addButton(answers, ["confirm", ""], ({ detail }) => detail > 1 || send("confirm"));
    addButton(answers, ["cancel", "Cancel"], () => send("clear"));
    this.#buttons = { ladder, more, confirm };
    this.#parts = { menu, digits, status, lesson };
    this.#showMenu(false);
    this.#say();
  }

  /** @param {CoachScene} shown */
  show(shown) {
    const [{ dark, scene, candidates, message, answer, why_not, has_review }, before] = [shown, this.#shown];
    const wordsOf = (/** @type {CoachScene | null} */ it) => JSON.stringify([it?.message, it?.scene?.text]);
    if (wordsOf(shown) !== wordsOf(before)) this.#showMenu(false);
    [this.#shown, this.#rung] = [shown, nextRung(scene)];
    const states = {
      dark,
      silent: !message && !scene?.text && !why_not,
      stepping: Boolean(scene?.progress),
      asking: answer !== null,
      // A question of several lines shows the board as it was read.
      tabular: answer !== null && message.includes("\n"),
      questioning: why_not,
      teaching: Boolean(scene?.lesson),
      won: has_review,
      thinking: false,
    };
    for (const [name, isOn] of Object.entries(states)) this.#section.classList.toggle(name, isOn);
    relabel(this.#buttons.confirm, answer ?? "");
    this.#parts.menu.querySelector("[name=candidates]")?.setAttribute("aria-pressed", String(Boolean(candidates)));
    if (scene?.lesson?.text !== before?.scene?.lesson?.text) this.#showLesson(scene, dark);
    if (scene?.choices !== before?.scene?.choices) this.#showDigits(scene?.choices ?? "");
    this.#say();
  }

  /** Says what the coach is waiting for. @param {string} text */
  setStatus(text) {
    this.#parts.status.textContent = text;
  }

  /** @param {boolean} isTyping */
  setTyping(isTyping) {
    this.#isTyping = isTyping;
    this.#say();
  }

  /** The gist of what is shown, for a panel that has room only for its header. */
  summary() {
    const { message, scene, why_not } = this.#shown ?? {};
    const words = message || (scene?.choices ? `${scene.title} Press its key.` : scene?.text);
    const notice = why_not ? "Nothing is entered until you press Esc. " : "";
    return notice + (this.#parts.status.textContent || words || "");
  }

  #say() {
    const { message, scene = null, heading } = this.#shown ?? {};
    const idle = this.#isTyping ? { text: TYPING } : { title: heading ?? "", text: WELCOME };
    this.teller.show(message ? { text: message } : scene?.text && !this.#isTyping ? null : idle, scene);
    relabel(this.#buttons.ladder, this.#rung.label);
  }

  /** The label of the button that gives the next rung of help. */
  nextHelp() {
    return this.#rung.label;
  }

  climb() {
    const { ask } = this.#rung;
    // A second press that comes before the answer must not make a second move.
    if (ask === "move") this.#rung = nextRung(null);
    this.#choose(ask);
  }

  /** @param {string} name */
  #choose(name) {
    this.#showMenu(false);
    this.#send(commandNamed(name));
  }

  /** @param {boolean} isOpen */
  #showMenu(isOpen) {
    if (this.#parts.menu.matches(":focus-within")) this.#buttons.more.focus();
    this.#buttons.more.ariaExpanded = String(isOpen);
    this.#section.classList.toggle("choosing", isOpen);
  }

  /** @param {Scene | null} scene @param {boolean} dark */
  #showLesson(scene, dark) {
    const { lesson } = this.#parts;
    lesson.replaceChildren();
    if (!scene?.lesson) return;
    addElement(lesson, "b", "", scene.lesson.title);
    lesson.append(lessonElement(scene.lesson, scene.names, dark));
    lesson.scrollTop = 0;
  }

  /** @param {string} choices The digits that "Why not?" can be asked about. */
  #showDigits(choices) {
    this.#parts.digits.replaceChildren();
    for (const digit of choices) {
      const ask = () => this.#send({ ask: "why-not", digit: Number(digit) });
      addButton(this.#parts.digits, [`digit-${digit}`, digit], ask).ariaLabel = `Why not ${digit}?`;
    }
  }
}
