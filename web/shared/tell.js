// Shows words in a box of fixed size: a message, or a scene of the hint guide with its buttons. Its styles are in tell.css.

import { addElement } from "./lesson.js";
import { Pages } from "./pages.js";

/** @import {GuideRequest, Scene} from "./wire.js" */

/**
 * @typedef {object} TellerHost
 * @property {(request: GuideRequest) => void} ask
 * @property {(name: string | null) => void} point Lights a cell or a house on the board, or nothing.
 * @property {() => boolean} learnNames Tells whether the player is new to the names of cells, and notes that they no
 * longer are.
 * @property {boolean} [offersClose] Whether the teller should have a button that puts a hint away.
 */

/** @typedef {{title?: string, text: string}} Message */

const NAME_IN_TEXT =
  /\b(r\d\d?c\d\d?|(?:row|column|box|(?:shaded )?region|disjoint group) \d\d?|the (?:falling|rising) diagonal)\b/i;

/** A screen reader would spell "r4c7" out, or take it for a word. @param {string} text */
export const inSpokenWords = (text) => text.replace(/\br(\d\d?)c(\d\d?)\b/g, "row $1 column $2");

export class Teller {
  element = Object.assign(document.createElement("div"), { className: "teller" });
  #told = addElement(this.element, "div", "told");
  /** The same words for a screen reader, all at once, with the names of the cells that the drawing points at. */
  #spoken = addElement(this.element, "div", "spoken");
  #stepper = addElement(this.element, "div", "stepper");
  #buttons = {
    back: this.#addButton("back", "‹ Back", () => this.turn("back")),
    next: this.#addButton("next", "Next ›", () => this.turn("next")),
    skip: this.#addButton("skip", "To end", () => this.#host.ask({ ask: "skip" })),
    lesson: this.#addButton("lesson", "Lesson", () => this.#host.ask({ ask: "lesson" })),
    proof: this.#addButton("proof", "Prove it", () =>
      this.#host.ask({ ask: "why-not", cell: this.#scene?.lit.erase[0] }),
    ),
    close: this.#addButton("close", "✕", () => this.#host.ask({ ask: "close" })),
  };
  #pages = new Pages(this.#told);
  /** @type {Scene | null} */
  #scene = null;
  #shown = "";
  /** The words beside which the names of cells are explained. That is done only once. */
  #namesToldWith = "";
  #host;

  /** @param {TellerHost} host */
  constructor(host) {
    this.#host = host;
    this.#told.ariaHidden = "true";
    this.#spoken.role = "status";
    this.#buttons.close.ariaLabel = "Put the hint away";
    new ResizeObserver(() => this.#layOut()).observe(this.element);
    // On a touch screen the click comes after the finger has left, so a tapped name stays lit until the next tap.
    for (const type of ["pointerover", "click"]) {
      this.#told.addEventListener(type, ({ target }) => {
        const name = (target instanceof HTMLElement && target.dataset.name) || null;
        this.light(name);
        host.point(name);
      });
    }
    this.#told.addEventListener("pointerleave", () => {
      this.light(null);
      host.point(null);
    });
  }

  /**
   * Shows a message and then a scene. Either may be missing.
   * @param {Message | null} message
   * @param {Scene | null} scene
   */
  show(message, scene) {
    const shown = JSON.stringify([message, scene]);
    if (shown === this.#shown) return;
    const words = this.#told.textContent;
    [this.#shown, this.#scene] = [shown, scene?.text ? scene : null];
    this.#host.point(null);
    this.#told.replaceChildren();
    if (message?.title) addElement(this.#told, "strong", "lead", message.title);
    if (message?.text) this.#say("message", message.text);
    if (this.#scene) this.#showStep(this.#scene);
    if (this.#told.textContent !== words) this.#pages.index = 0;
    this.#layOut();

    const { heading, title, progress, preface = [], spoken, text } = this.#scene ?? {};
    const parts = [message?.title, message?.text, heading, title, progress, ...preface, spoken || text];
    const said = parts.flatMap((part) => (part ? inSpokenWords(part).replace(/([^.?!])$/, "$1.") : [])).join(" ");
    if (this.#spoken.textContent !== said) this.#spoken.textContent = said;
  }

  /** All that is shown, as it would be said. */
  get spoken() {
    return this.#spoken.textContent ?? "";
  }

  /** Turns a page of the words, or else goes to another step or link. @param {"back" | "next"} way */
  turn(way) {
    if (this.#pages.turnTo(this.#pages.index + (way === "next" ? 1 : -1))) this.#showButtons();
    else this.#host.ask({ ask: way });
  }

  /** Marks each mention of a cell or a house. @param {string | null} name */
  light(name) {
    for (const mention of this.#told.querySelectorAll("[data-name]")) {
      mention.classList.toggle("lit", mention.getAttribute("data-name") === name);
    }
  }

  /** @param {string} name @param {string} textContent @param {() => void} act */
  #addButton(name, textContent, act) {
    const button = addElement(this.#stepper, "button");
    return Object.assign(button, { name, textContent, onclick: () => button.ariaDisabled === "true" || act() });
  }

  #layOut() {
    this.#stepper.hidden = !this.#scene;
    this.#pages.layOut(() => {
      this.#stepper.hidden = false;
    });
    this.#showButtons();
  }

  /** Every button has a place of its own, which stays empty while the button is not offered. */
  #showButtons() {
    const [{ index, count }, { back, next, skip, lesson, proof, close }] = [this.#pages, this.#buttons];
    const offers = (/** @type {string} */ name) => Boolean(this.#scene?.buttons.includes(name));
    const [hasMoreWords, hasParts] = [index + 1 < count, count > 1 || Boolean(this.#scene?.progress)];
    back.ariaDisabled = String(!index && !offers("back"));
    next.ariaDisabled = String(!hasMoreWords && !offers("next"));
    skip.ariaDisabled = String(!offers("skip"));
    next.textContent = hasMoreWords ? "Read on ›" : "Next ›";
    next.classList.toggle("urged", hasMoreWords || (offers("next") && this.#scene?.depth === "why"));
    back.hidden = next.hidden = !hasParts;
    skip.hidden = !this.#scene?.progress.includes("part");
    [lesson.hidden, proof.hidden] = [!offers("lesson"), !offers("why-wrong")];
    close.hidden = !(this.#scene && this.#host.offersClose);
  }

  /** Adds text in which each name can be pointed at. @param {string} className @param {string} text */
  #say(className, text) {
    const paragraph = addElement(this.#told, "p", className);
    for (const sentence of text.match(/.+?(?:[.?!] (?=\S)|\n|$)/gs) ?? []) {
      const element = addElement(paragraph, "span", "sentence");
      sentence.split(NAME_IN_TEXT).forEach((part, index) => {
        if (index % 2) addElement(element, "span", "", part).dataset.name = part.toLowerCase();
        else element.append(part);
      });
    }
  }

  /** @param {Scene} scene */
  #showStep({ heading, title, progress, preface, before, text, depth, names }) {
    const header = addElement(this.#told, "div", "about");
    if (heading) addElement(header, "small", before.length ? "question optional" : "question", heading);
    addElement(header, "b", "", title);
    addElement(header, "small", "progress", progress);
    for (const line of preface) this.#say("preface", line);
    for (const line of before) this.#say("before optional", line);
    this.#say("now", text);
    const usesNames = depth === "why" && /\br\d|[Bb]ox \d/.test(text);
    if (usesNames && this.#host.learnNames()) this.#namesToldWith = text;
    if (this.#namesToldWith === text) this.#say("names", names);
  }
}
