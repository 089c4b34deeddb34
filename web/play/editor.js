// The screen where a puzzle is typed in, or one that was brought in is looked over.

import { openGame, request } from "./api.js";
import { Board } from "./board.js";
import { CageTool } from "./cages.js";
import { indexOf, nameOf } from "./cell.js";
import { connect, showAvailable } from "./controls.js";
import { confirmed } from "./dialogs.js";
import { copy, fromTemplate, one, setText, toast } from "./dom.js";
import { KeptDraft, newDraftId } from "./draft.js";
import { Leaves } from "./leaves.js";
import { speak } from "./panel.js";
import { rulesForm } from "./rules.js";
import { SourceView } from "./source.js";
import { mistakesIn, verdictOn } from "./verdict.js";
import { counted } from "./words.js";

/** @import {Draft, Imported, Inspection} from "../shared/wire.js" */

const NOTHING = ".".repeat(81);
const NO_CELLS = { unsure: [], unsure_sums: [], unsure_givens: [], unsure_notes: [], erased: [] };
const EMPTY = { position: { givens: NOTHING, digits: NOTHING, notes: [] }, ...NO_CELLS };

/**
 * @param {Imported | null} arrival
 * @param {AbortSignal} signal Ends with the screen.
 */
export async function editorScreen(arrival, signal) {
  /** @type {Inspection} */
  const stored = await request("GET", "draft");
  signal.throwIfAborted();
  const editor = new Editor(stored, signal);
  if (arrival) editor.receive(arrival);
  return editor;
}

export class Editor {
  root = one(fromTemplate("editor-screen"), ".editor");
  board = new Board(one(this.root, ".frame"));
  rules = rulesForm(this.root);
  source = new SourceView(this.root, {
    digit: (cell, symbol) => this.settle(cell, symbol),
    given: (cell, isGiven) => this.settleGiven(cell, isGiven),
    allGivens: () => this.change({ ...this.draft, unsure_givens: [] }),
  });
  cages = new CageTool(this.root, this.board, {
    cages: () => this.draft.position.cages ?? [],
    change: (cages, touched) => {
      const unsure_sums = this.draft.unsure_sums.filter((cell) => !touched.includes(cell));
      this.change({ ...this.draft, position: { ...this.draft.position, cages }, unsure_sums });
    },
    draw: () => this.draw(),
  });
  leaves = new Leaves(
    this.root,
    () => this.draft,
    (draft) => this.open(draft),
  );
  /** The drafts before this one, and those that were undone. @type {Draft[][]} */
  history = [[], []];
  /** The cell that was typed last, until the player chooses another. @type {number | null} */
  typed = null;
  isSolving = false;

  /**
   * @param {Inspection} inspection
   * @param {AbortSignal} signal
   */
  constructor(inspection, signal) {
    const [past, future] = this.history;
    const draw = () => this.draw();
    const replace = (/** @type {Draft} */ before) => {
      past.push(before);
      [future.length, this.isSolving] = [0, false];
    };
    this.kept = new KeptDraft(inspection, { answer: draw, replace }, signal);
    const commands = {
      erase: () => (this.cages.isOn ? this.cages.erase() : this.erase()),
      skip: () => (this.cages.isOn ? this.cages.pick(nameOf(this.board.selected)) : this.enter(".")),
      cages: () => this.cages.toggle(),
      dismiss: () => this.cages.drop(),
      swap: () => this.swap(),
      clear: () => this.open({ ...EMPTY, id: newDraftId() }),
      undo: () => this.travel(past, future),
      redo: () => this.travel(future, past),
      previous: () => this.leaves.turn((number) => number - 1),
      following: () => this.leaves.turn((number) => number + 1),
      play: () => this.play().catch(toast),
      solve: () => this.toggleSolution(),
      copy: () => copy(this.shownDigits()),
    };
    const enter = (/** @type {number} */ digit) =>
      this.cages.isOn ? this.cages.type(digit) : this.enter(String(digit));
    /** @type {Record<string, () => unknown>[]} */
    const [forDigits, forCages] = [
      { Enter: () => this.endRow(), Backspace: () => this.takeBack(), " ": commands.skip },
      { Enter: () => this.cages.finish(), 0: () => this.cages.type(0), " ": commands.skip },
    ];
    const onBoard = (/** @type {string} */ key) => (this.cages.isOn ? forCages : forDigits)[key];
    connect(this.root, { board: this.board, enter, commands, onBoard }, signal);
    document.addEventListener("preferences", draw, { signal });
    this.board.onSelect = () => {
      this.typed = null;
      this.drawSource();
    };
    this.selectDoubt();
  }

  get draft() {
    return this.kept.current;
  }

  focus() {
    this.board.focus();
  }

  /** @param {Imported} arrival */
  receive({ drafts, warning }) {
    if (warning) toast(warning);
    if (drafts.length) this.open(drafts[0]);
    scrollTo(0, 0);
  }

  /** @param {Draft} draft */
  open(draft) {
    this.change(draft);
    this.board.select(0);
    this.selectDoubt();
  }

  /** Goes to the first doubtful cell, if there is one. */
  selectDoubt() {
    const [first] = [...this.draft.unsure, ...this.draft.unsure_givens];
    if (first) this.board.select(indexOf(first));
  }

  /** @param {string} symbol A digit, or "." for none. */
  enter(symbol) {
    const index = this.board.selected;
    if (this.typed === index) return toast("That was the last cell. Choose a cell to change it.");
    const isCorrection = this.draft.unsure.includes(nameOf(index));
    this.write(symbol, !this.holdsEntry(index));
    if (isCorrection) this.selectDoubt();
    else {
      if (index < 80) this.board.move("right");
      this.typed = index;
    }
    this.focus();
  }

  /** Whether what is typed in a cell is the player's entry, and not a given. @param {number} index */
  holdsEntry(index) {
    const [{ position, source, erased }, cell] = [this.draft, nameOf(index)];
    const isEntry = position.digits[index] !== "." || source?.doubts[cell]?.is_entry || erased.includes(cell);
    return position.givens[index] === "." && Boolean(isEntry);
  }

  /**
   * @param {string} cell
   * @param {string} symbol
   */
  settle(cell, symbol) {
    this.board.select(indexOf(cell));
    this.enter(symbol);
  }

  /**
   * @param {string} cell
   * @param {boolean} isGiven
   */
  settleGiven(cell, isGiven) {
    this.board.select(indexOf(cell));
    this.write(this.draft.position.digits[indexOf(cell)], isGiven);
    this.selectDoubt();
  }

  /** Goes on to the next row, unless typing has just led there. */
  endRow() {
    const row = Math.floor(this.board.selected / 9);
    const hasJustEnded = this.typed !== null && this.typed % 9 === 8;
    if (hasJustEnded) this.typed = this.typed === 80 ? 80 : null;
    else if (row < 8) this.board.select(9 * (row + 1));
    this.focus();
  }

  /** Backspace takes back what was just typed, as in a text field. Anywhere else it only erases. */
  takeBack() {
    const { typed } = this;
    if (typed !== null) this.board.select(typed);
    this.erase();
    if (typed) this.typed = typed - 1;
    this.focus();
  }

  erase() {
    this.typed = null;
    if (this.draft.unsure.includes(nameOf(this.board.selected))) this.enter(".");
    else this.write(".", !this.holdsEntry(this.board.selected));
  }

  swap() {
    const { givens, digits } = this.draft.position;
    this.write(digits[this.board.selected], givens[this.board.selected] === ".");
  }

  /**
   * Sets the selected cell, which settles any doubt about it.
   * @param {string} symbol
   * @param {boolean} asGiven
   */
  write(symbol, asGiven) {
    const [index, { position, unsure, unsure_givens, erased }] = [this.board.selected, this.draft];
    const put = (/** @type {string} */ line, /** @type {string} */ it) => [...line].with(index, it).join("");
    const isOther = (/** @type {string} */ cell) => cell !== nameOf(index);
    this.change({
      ...this.draft,
      position: {
        ...position,
        givens: put(position.givens, asGiven ? symbol : "."),
        digits: put(position.digits, symbol),
      },
      unsure: unsure.filter(isOther),
      unsure_givens: unsure_givens.filter(isOther),
      erased: [...erased.filter(isOther), ...(symbol === "." && !asGiven ? [nameOf(index)] : [])],
    });
  }

  /** @param {Draft} draft */
  change(draft) {
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return this.draw();
    const [past, future] = this.history;
    past.push(this.draft);
    future.length = 0;
    this.show(draft);
  }

  /**
   * @param {Draft[]} from
   * @param {Draft[]} to
   */
  travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    const reopened = draft.unsure.find((cell) => !this.draft.unsure.includes(cell));
    const changed = [...draft.position.digits].flatMap((digit, n) =>
      digit === this.draft.position.digits[n] ? [] : n,
    );
    // Typing goes on at a digit that was taken back, or after one that was brought back.
    const next = changed.length === 1 ? changed[0] + Number(from === this.history[1]) : this.board.selected;
    this.board.select(reopened ? indexOf(reopened) : Math.min(next, 80));
    this.show(draft);
  }

  /** @param {Draft} draft */
  show(draft) {
    this.isSolving = false;
    this.kept.set(draft);
    this.draw();
  }

  async toggleSolution() {
    await this.kept.sync();
    this.isSolving = !this.isSolving && !this.kept.isDelayed && !!this.kept.inspection.solution;
    this.draw();
  }

  /** Starts a game. The draft is kept, so that a typing mistake that shows up in the game can still be fixed. */
  async play() {
    await this.kept.sync();
    // An earlier press may have opened the game meanwhile.
    if (!this.root.isConnected) return;
    const [{ position, unsure, unsure_sums, unsure_givens }, { fault }] = [this.draft, this.kept.inspection];
    if (position.givens === NOTHING && !position.cages?.length) return toast("Type a puzzle in first.");
    if (fault) return toast(this.verdict().text);
    const unchecked = [...unsure, ...unsure_sums.map((cell) => `the cage at ${cell}`)];
    const detail = [
      unchecked.length &&
        `Not checked yet: ${unchecked.join(", ")}. A given stays as it was read, and an entry is left out.`,
      unsure_givens.length &&
        `Given or entered is only a guess for ${unsure_givens.join(", ")}. The game takes them as the board shows them.`,
    ].filter(Boolean);
    if (detail.length && !(await confirmed("Play without checking?", detail.join(" "), "Play"))) return;
    const digits = [...position.digits].map((digit, n) => (unsure.includes(nameOf(n)) ? position.givens[n] : digit));
    await openGame("games", { position: { ...position, digits: digits.join("") }, rules: this.rules() });
  }

  shownDigits() {
    return (this.isSolving && this.kept.inspection.solution) || this.draft.position.digits;
  }

  verdict() {
    return verdictOn(this.kept, { isCaging: this.cages.isOn, isSolving: this.isSolving });
  }

  draw() {
    const { root, draft, kept, isSolving } = this;
    const count = draft.position.givens.replaceAll(".", "").length;
    const cages = draft.position.cages?.length ?? 0;
    const unsure = [...draft.unsure, ...draft.unsure_sums, ...draft.unsure_givens];
    const judged = kept.isDelayed ? {} : { clash: kept.inspection.clashes, mistake: mistakesIn(kept) };
    const flags = isSolving ? {} : { ...judged, unsure, picked: this.cages.picked };
    this.board.draw({ ...draft.position, digits: this.shownDigits(), flags });
    setText(one(root, ".filled"), counted(count, "given") + (cages ? `, ${counted(cages, "cage")}` : ""));
    one(root, "[data-command=cages]").ariaPressed = String(this.cages.isOn);
    // Copying gives 81 characters, which cannot hold cages.
    one(root, "[data-command=copy]").hidden = cages > 0 && !isSolving;
    one(root, "[data-command=solve]").ariaPressed = String(isSolving);
    const solve = count + cages > 0 && !kept.isDelayed && !!kept.inspection.solution;
    const play = solve || (!kept.isDelayed && kept.inspection.status === "undecided");
    const [undo, redo] = this.history.map((drafts) => drafts.length > 0);
    showAvailable(root, { play, solve, undo, redo });
    speak(root, this.verdict());
    this.leaves.draw();
    this.drawSource();
  }

  drawSource() {
    this.source.draw(this.draft, nameOf(this.board.selected));
  }
}
