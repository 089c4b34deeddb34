// Shows the words and the buttons of a scene of the hint guide. Its styles are in tell.css.

import { drawExample, drawSign } from "./draw.js";

/** @import {GuideRequest, LessonScene, Scene} from "./wire.js" */

/**
 * @typedef {object} TellerHost
 * @property {(request: GuideRequest) => void} ask
 * @property {(name: string | null) => void} point Lights a cell or a house on the board, or nothing.
 * @property {() => boolean} learnNames Tells whether the player is new to the names of cells, and notes that they no
 * longer are.
 */

export class Teller {
  static #NAME = /(r[1-9]c[1-9]|\b(?:[Rr]ow|[Cc]olumn|[Bb]ox) [1-9]\b)/;
  /** Request, label and tip. @type {[GuideRequest["ask"], string, string][]} */
  static #BUTTONS = [
    ["back", "‹ Back", "Back (,)"],
    ["next", "Next ›", "Next (.)"],
    ["skip", "Skip »", "To the end of this chain"],
    ["lesson", "Lesson", "A short lesson on this technique"],
  ];

  element = Object.assign(document.createElement("div"), { className: "teller", hidden: true });
  #told = this.#add(this.element, "div", "told");
  #stepper = this.#add(this.element, "div", "stepper");
  #shown = "";
  #tellsNames = false;
  #host;

  /** @param {TellerHost} host */
  constructor(host) {
    this.#host = host;
    for (const [ask, textContent, title] of Teller.#BUTTONS) {
      const onclick = () => host.ask({ ask });
      Object.assign(this.#add(this.#stepper, "button"), { name: ask, textContent, title, onclick });
    }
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
   * Shows a scene, and tells whether it differs from the last one.
   * @param {Scene | null} scene
   * @param {boolean} dark
   */
  show(scene, dark) {
    const shown = JSON.stringify([scene, dark]);
    if (shown === this.#shown) return false;
    this.#shown = shown;
    this.#host.point(null);
    this.element.hidden = !scene?.text;
    const hasNames = Boolean(scene && (scene.depth === "look" || scene.depth === "why"));
    this.#tellsNames = hasNames && (this.#tellsNames || this.#host.learnNames());
    this.#told.replaceChildren();
    if (scene) this.#showButtons(scene);
    if (scene?.lesson) this.#showLesson(scene.lesson, scene.names, dark);
    else if (scene) this.#showStep(scene);
    return true;
  }

  /** Marks each mention of a cell or a house. @param {string | null} name */
  light(name) {
    for (const mention of this.#told.querySelectorAll("span")) {
      mention.classList.toggle("lit", mention.dataset.name === name);
    }
  }

  /** Brings the sentence that is being read into view, once there is a layout to do it in. */
  scrollToSentence() {
    const sentence = this.#told.querySelector(".before + .now");
    const { top = 0, bottom = 0 } = sentence?.getBoundingClientRect() ?? {};
    const view = this.#told.getBoundingClientRect();
    if (sentence) this.#told.scrollTop += Math.min(top - view.top, bottom - view.bottom);
    else this.#told.scrollTop = 0;
  }

  /** @param {Element} parent @param {string} tag */
  #add(parent, tag, className = "", textContent = "") {
    return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
  }

  /** Adds text in which each name can be pointed at. @param {string} className @param {string} text */
  #say(className, text) {
    const paragraph = this.#add(this.#told, "p", className);
    text.split(Teller.#NAME).forEach((part, index) => {
      if (index % 2) this.#add(paragraph, "span", "", part).dataset.name = part.toLowerCase();
      else paragraph.append(part);
    });
  }

  /** @param {Scene} scene */
  #showButtons({ buttons, lesson, progress }) {
    for (const button of this.#stepper.querySelectorAll("button")) {
      const isOffered = buttons.includes(button.name);
      const turnsPages = button.name === "back" || button.name === "next";
      // Back and Next keep their places, so that they can be pressed again and again.
      button.hidden = lesson ? button.name !== "lesson" : turnsPages ? !progress : !isOffered;
      button.ariaDisabled = String(!isOffered);
      if (button.name === "lesson") button.textContent = lesson ? "‹ Back to the hint" : "Lesson";
    }
  }

  /** @param {Scene} scene */
  #showStep({ heading, title, progress, before, text, choices, names }) {
    const header = this.#add(this.#told, "div", "about");
    if (heading) this.#add(header, "small", "question", heading);
    this.#add(header, "b", "", title);
    this.#add(header, "small", "progress", progress);
    for (const line of before) this.#say("before", line);
    this.#say("now", text);
    const digits = this.#add(this.#told, "div", "digits");
    for (const digit of choices) {
      const onclick = () => this.#host.ask({ ask: "why-not", digit: Number(digit) });
      Object.assign(this.#add(digits, "button", "", digit), { name: `digit-${digit}`, onclick });
    }
    if (this.#tellsNames) this.#add(this.#told, "p", "names", names);
  }

  /** @param {LessonScene} lesson @param {string} names @param {boolean} dark */
  #showLesson(lesson, names, dark) {
    const picture = (/** @type {Element} */ parent) =>
      parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    this.#add(this.#add(this.#told, "div", "about"), "b", "", `Lesson: ${lesson.title}`);
    for (const paragraph of lesson.paragraphs) this.#add(this.#told, "p", "", paragraph);
    drawExample(picture(this.#add(this.#told, "div", "example")), lesson, dark);
    this.#add(this.#told, "p", "", lesson.text);
    for (const [sign, meaning] of lesson.legend) {
      const entry = this.#add(this.#told, "div", "legend");
      drawSign(picture(entry), sign, dark);
      entry.append(meaning);
    }
    this.#add(this.#told, "p", "names", names);
  }
}
