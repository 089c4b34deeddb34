// Pages through the scenes that explain a step, for a screen that has no game behind it.

import { Teller } from "../shared/tell.js";
import { one } from "./dom.js";
import { isDark, learnNames } from "./preferences.js";

/** @import {Scene} from "../shared/wire.js" */
/** @import {Board} from "./board.js" */

export class Walk {
  /** @type {Scene[]} */
  #scenes = [];
  #index = 0;

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {() => void} draw
   */
  constructor(root, board, draw) {
    this.draw = draw;
    this.teller = new Teller({ ask: ({ ask }) => this.turn(ask), point: (name) => board.point(name), learnNames });
    board.onPoint = (name) => this.teller.light(name);
    one(root, ".speech").append(this.teller.element);
  }

  /** @returns {Scene | null} */
  get scene() {
    return this.#scenes[this.#index] ?? null;
  }

  /** @param {Scene[]} scenes */
  open(scenes) {
    [this.#scenes, this.#index] = [scenes, 0];
    this.draw();
  }

  /** @param {string} button "back", "next" or "skip". */
  turn(button) {
    if (!this.scene?.buttons.includes(button)) return;
    do this.#index += button === "back" ? -1 : 1;
    while (button === "skip" && this.scene.buttons.includes("skip"));
    this.draw();
  }

  tell() {
    if (this.teller.show(this.scene, isDark())) this.teller.scrollToSentence();
  }
}
