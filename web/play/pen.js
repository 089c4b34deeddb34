// What a digit does on the play screen, and to which cells.

import { nameOf } from "./cell.js";
import { preferences, save } from "./preferences.js";

/** @import {Move, Spot} from "../shared/wire.js" */
/** @import {Board} from "./board.js" */
/** @import {Session} from "./session.js" */
/** @typedef {"digit" | "guess" | "tint" | Spot} Kind */

export class Pen {
  /** @type {Kind} */
  kind = "digit";
  /** In digit-first entry, the digit that waits for its cells. @type {number | null} */
  held = null;
  /** The digits that have been sent and not answered, by cell. @type {Map<string, number>} */
  unanswered = new Map();
  /** Whether a guess was refused. The next digit then becomes the guess, even if it is waiting to be sent already. */
  #owesGuess = false;

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {() => void} draw
   */
  constructor(session, board, draw) {
    Object.assign(board.selection, { allowsMany: true, onPick: () => this.useHeld() });
    this.session = session;
    this.board = board;
    this.draw = draw;
  }

  get #cells() {
    return this.board.selection.cells.map(nameOf);
  }

  /** Switches to this kind of pen, or back to plain digits if it is in use already. @param {Kind} kind */
  take(kind) {
    const { outcome, competition, candidates } = this.session.view;
    if (outcome || (competition && kind === "guess")) return;
    // While candidates are shown, the corner and the centre pen do the same, so they count as one.
    const isSame = this.kind === kind || (candidates.shown && this.kind === "centre" && kind === "corner");
    [this.kind, this.#owesGuess] = [isSame ? "digit" : kind, false];
    this.draw();
  }

  reset() {
    [this.kind, this.held, this.#owesGuess] = ["digit", null, false];
    this.board.select(this.board.selected);
  }

  toggleDigitFirst() {
    this.held = null;
    this.board.selection.isAdding = false;
    save({ digit_first: !preferences.digit_first });
    this.draw();
  }

  toggleSeveral() {
    const { selection } = this.board;
    [selection.isAdding, this.held] = [!selection.isAdding, null];
    selection.select(selection.cursor);
    this.draw();
  }

  /** A digit key, or a button of the keypad. @param {number} digit @param {Spot} [spot] */
  press(digit, spot) {
    if (!preferences.digit_first || spot || this.board.selection.isAdding) return this.#write(digit, spot ?? this.kind);
    this.held = this.held === digit ? null : digit;
    this.draw();
  }

  useHeld() {
    if (preferences.digit_first && this.held) this.#write(this.held, this.kind, true);
  }

  erase() {
    const cells = this.#cells;
    for (const cell of cells) this.unanswered.delete(cell);
    this.session.send({ action: "erase", cells });
  }

  mark() {
    const [indices, chosen] = [this.board.selection.cells, preferences.mark];
    this.session.send(({ marks }) => {
      const colour = indices.every((index) => marks[index] === chosen) ? null : chosen;
      /** @type {Move[]} */
      const moves = indices.map((index) => ({ move: "mark", cell: nameOf(index), colour }));
      return { action: "play", ...(moves.length > 1 ? { move: "batch", moves } : moves[0]) };
    });
  }

  /**
   * @param {number} digit
   * @param {Kind} kind
   * @param {boolean} erasesItself Whether cells that hold the digit lose it.
   */
  async #write(digit, kind, erasesItself = false) {
    const [indices, cells, colour] = [this.board.selection.cells, this.#cells, preferences.mark];
    this.board.selection.isUsed = true;
    if (kind === "guess") [this.kind, this.#owesGuess] = ["digit", false];
    if (kind === "digit") for (const cell of cells) this.unanswered.set(cell, digit);
    const isDone = await this.session.send(({ digits }) => {
      if (kind === "digit" && this.#owesGuess) [kind, this.kind, this.#owesGuess] = ["guess", "digit", false];
      const isThere = kind === "digit" && indices.every((index) => digits[index] === String(digit));
      if (erasesItself && isThere) return { action: "erase", cells };
      return { action: "write", cells, digit, pen: kind === "tint" ? colour : kind };
    });
    for (const cell of cells) if (this.unanswered.get(cell) === digit) this.unanswered.delete(cell);
    if (kind !== "guess" || isDone) return;
    [this.kind, this.#owesGuess] = ["guess", true];
    this.draw();
  }
}
