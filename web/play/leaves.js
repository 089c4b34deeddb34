// Paging through a file of many puzzles in the editor.

import { request } from "./api.js";
import { one, setText, toast } from "./dom.js";

/** @import {Draft} from "../shared/wire.js" */

export class Leaves {
  #queue = Promise.resolve();
  /** The draft's place as it was last drawn. @type {Draft["leaf"]} */
  #drawn;

  /**
   * @param {HTMLElement} root
   * @param {() => Draft} current
   * @param {(draft: Draft) => void} open
   */
  constructor(root, current, open) {
    this.current = current;
    this.open = open;
    this.form = one(root, ".pager");
    this.field = /** @type {HTMLInputElement} */ (one(this.form, "input"));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.field.addEventListener("focus", () => this.field.select());
    this.field.addEventListener("change", () => {
      const wanted = Number(this.field.value);
      this.turn(() => wanted);
    });
  }

  /** @param {(number: number) => number} choose Takes the current puzzle's number, and returns the one to turn to. */
  turn(choose) {
    this.#queue = this.#queue.then(async () => {
      const { leaf } = this.current();
      if (!leaf) return;
      const number = choose(leaf.number);
      if (!(Number.isInteger(number) && number >= 1 && number <= leaf.count)) {
        toast(`The file has puzzles 1 to ${leaf.count}.`);
      } else if (number !== leaf.number) {
        await request("GET", `collections/${leaf.collection}/${number}`).then(this.open, toast);
      }
      this.field.value = String(this.current().leaf?.number ?? "");
    });
  }

  draw() {
    const { leaf } = this.current();
    this.form.hidden = !leaf;
    // We write the number only when the puzzle changes, so as not to overwrite one that is being typed.
    if (leaf && leaf !== this.#drawn) this.field.value = String(leaf.number);
    this.#drawn = leaf;
    setText(one(this.form, "span"), `of ${leaf?.count}`);
  }
}
