// The box in which a screen with a board says everything. It keeps its size whatever is said.

import { Teller } from "../shared/tell.js";
import { one } from "./dom.js";
import { showLesson } from "./lesson.js";
import { learnNames } from "./preferences.js";

/** @import {GuideRequest, Scene} from "../shared/wire.js" */
/** @typedef {{title?: string, text: string, tone?: string}} Speech */

export class SpeechBox {
  /** @type {Scene | null} */
  #scene = null;

  /**
   * @param {HTMLElement} root
   * @param {{point: (name: string | null) => void, onPoint?: (name: string | null) => void}} board
   * @param {{ask?: (request: GuideRequest) => void, offersClose?: boolean}} [guide]
   */
  constructor(root, board, { ask, offersClose } = {}) {
    this.element = one(root, ".speech");
    this.teller = new Teller({
      ask: (request) => (request.ask === "lesson" ? showLesson(this.#scene?.technique) : ask?.(request)),
      point: (name) => board.point(name),
      learnNames,
      offersClose,
    });
    board.onPoint = (name) => this.teller.light(name);
    this.element.prepend(this.teller.element);
  }

  /**
   * @param {Speech | null} speech
   * @param {Scene | null} [scene]
   */
  say(speech, scene = null) {
    this.#scene = scene;
    this.element.dataset.tone = speech?.tone ?? (scene?.text ? "hint" : "");
    this.teller.show(speech, scene);
  }

  /** The commands of the keys that page through what is said. */
  commands() {
    return { back: () => this.teller.turn("back"), forward: () => this.teller.turn("next") };
  }
}
