// The editor's tool for drawing a killer's cages, and for fixing them.

import { nameOf } from "./cell.js";
import { one, toast } from "./dom.js";

/** @import {Cage} from "../shared/wire.js" */
/** @import {Board} from "./board.js" */

export class CageTool {
  isOn = false;
  /** The cells of the cage that is being drawn. @type {string[]} */
  picked = [];
  /** The cells that the cage had when it was picked up. @type {string[]} */
  #before = [];
  #form;
  #sum;
  #host;

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {{cages: () => Cage[], change: (cages: Cage[], cells: string[]) => void, draw: () => void}} host
   */
  constructor(root, board, host) {
    this.#host = host;
    this.#form = one(root, ".caging");
    this.#sum = /** @type {HTMLInputElement} */ (one(this.#form, "input"));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.finish();
      board.focus();
    });
    one(this.#form, "[name=remove]").addEventListener("click", () => this.remove());
    one(this.#form, "[name=zero]").addEventListener("click", () => this.type(0));
    board.selection.onPick = () => this.isOn && this.pick(nameOf(board.selected));
  }

  toggle() {
    this.isOn = !this.isOn;
    this.#form.hidden = !this.isOn;
    this.drop();
  }

  drop() {
    [this.picked, this.#before, this.#sum.value] = [[], [], ""];
    this.#host.draw();
  }

  /**
   * If the first cell is in a cage, that cage is picked up. Each later cell joins it or leaves it.
   * @param {string} cell
   */
  pick(cell) {
    const cage = this.picked.length ? undefined : this.#host.cages().find(({ cells }) => cells.includes(cell));
    if (cage) [this.picked, this.#before, this.#sum.value] = [cage.cells, cage.cells, String(cage.sum)];
    else if (this.picked.includes(cell)) this.picked = this.picked.filter((other) => other !== cell);
    else this.picked = [...this.picked, cell].sort();
    this.#sum.dataset.replaces = String(Boolean(cage) || this.#sum.dataset.replaces === "true");
    this.#host.draw();
  }

  /** The first digit replaces the sum of a cage that was picked up. @param {number} digit */
  type(digit) {
    const isNew = this.#sum.dataset.replaces === "true" || this.#sum.value.length > 1;
    this.#sum.value = (isNew ? "" : this.#sum.value) + digit;
    this.#sum.dataset.replaces = "false";
  }

  /** Takes back the sum's last digit. With none left, it removes the cage. */
  erase() {
    if (!this.#sum.value) return this.remove();
    this.#sum.value = this.#sum.value.slice(0, -1);
    this.#sum.dataset.replaces = "false";
  }

  finish() {
    const sum = Number(this.#sum.value);
    if (!this.picked.length) return toast("Choose the cage's cells first.");
    if (!(Number.isInteger(sum) && sum >= 1 && sum <= 45)) return toast("Give the cage's sum, from 1 to 45.");
    this.#replaceWith([{ sum, cells: this.picked }]);
  }

  remove() {
    this.picked = [];
    this.#replaceWith([]);
  }

  /** Stores the drawn cages, and takes their cells out of any other cage. @param {Cage[]} drawn */
  #replaceWith(drawn) {
    const touched = [...this.picked, ...this.#before];
    const trimmed = this.#host
      .cages()
      .map(({ sum, cells }) => ({ sum, cells: cells.filter((it) => !touched.includes(it)) }));
    this.#host.change([...trimmed.filter(({ cells }) => cells.length), ...drawn], touched);
    this.drop();
  }
}
