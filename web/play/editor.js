// The screen where a puzzle is typed in, or one that was brought in is looked over.

import { sizeOf, symbolOf } from "../shared/symbols.js";
import { DraftAnalysis, speechOn } from "./analysis.js";
import { request } from "./api.js";
import { Board } from "./board.js";
import { CageTool } from "./cages.js";
import { ClueTool } from "./clues.js";
import { connect } from "./controls.js";
import { copy, fromTemplate, one, toast } from "./dom.js";
import { KeptDraft, newDraftId } from "./draft.js";
import { drawEditor, drawEditorKeys } from "./editor-panel.js";
import { launch } from "./launch.js";
import { Leaves } from "./leaves.js";
import { connectMenu } from "./menu.js";
import { emptyPosition, isBlank } from "./puzzle.js";
import { RegionTool } from "./regions.js";
import { rulesForm } from "./rules.js";
import { askForRules } from "./setup.js";
import { SourceView } from "./source.js";
import { SpeechBox } from "./speech.js";
import { verdictOn } from "./verdict.js";

/** @import {Draft, Imported, Inspection, Position} from "../shared/wire.js" */
/** @typedef {"cages" | "regions" | "clues"} ToolName */

const NO_CELLS = { unsure: [], unsure_sums: [], unsure_givens: [], unsure_notes: [], erased: [] };
const NO_DRAWING = { regions: [], houses: {}, blank_cages: [], clues: [], sketch: { under: [], over: [], margin: 0 } };

/** @param {Position} position @returns {Draft} */
const newDraft = (position) => ({ position, ...NO_CELLS, id: newDraftId() });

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
  box = new SpeechBox(this.root, this.board);
  rules = rulesForm(this.root);
  source = new SourceView(this.root, {
    digit: (cell, symbol) => this.settle(cell, symbol),
    given: (cell, isGiven) => this.settleGiven(cell, isGiven),
    allGivens: () => this.change({ ...this.draft, unsure_givens: [] }),
  });
  cages = new CageTool({
    size: () => this.board.size,
    cages: () => this.draft.position.cages ?? [],
    change: (cages, touched) => {
      const unsure_sums = this.draft.unsure_sums.filter((cell) => !touched.includes(cell));
      const wasInDoubt = unsure_sums.length < this.draft.unsure_sums.length;
      this.change({ ...this.draft, position: { ...this.draft.position, cages }, unsure_sums });
      if (wasInDoubt) this.selectDoubt();
    },
    draw: () => this.draw(),
  });
  #forTools = {
    draft: () => this.draft,
    look: () => this.look,
    change: (/** @type {Draft} */ draft) => this.change(draft),
    draw: () => this.draw(),
  };
  regions = new RegionTool(this.#forTools);
  clues = new ClueTool(this.root, this.#forTools);
  /** The tool that takes the clicks and the digits. Without one, digits are typed in. @type {ToolName | null} */
  toolName = null;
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
  /** Whether a digit in an empty cell is the player's own, and not a given. */
  writesEntries = false;
  /** The solutions that have been shown. A game on one of them does not count as unaided. @type {Set<string>} */
  seenSolutions = new Set();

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
    this.analysis = new DraftAnalysis(draw, signal);
    this.board.fit(sizeOf(this.draft.position.digits));
    const pick = () => this.tool?.pick(this.board.selection.cells.map(this.board.nameOf));
    const commands = {
      ...this.box.commands(),
      erase: () => (this.tool ?? this).erase(),
      skip: () => (this.tool ? pick() : this.enter(".")),
      camera: () => location.assign("#/camera"),
      setup: () => this.setUp().catch(toast),
      cages: () => this.take("cages"),
      regions: () => this.take("regions"),
      clues: () => this.take("clues"),
      zero: () => this.typeSum(0),
      "take-cells": () => this.cages.toggleTaking(),
      "remove-cage": () => this.cages.remove(),
      "set-cage": () => this.cages.finish(),
      "remove-clue": () => this.clues.remove(this.board.selectedName),
      "set-clue": () => this.clues.finish(),
      "remove-regions": () => this.regions.remove(),
      entries: () => this.setWritesEntries(!this.writesEntries),
      "end-modes": () => (this.toolName ? this.take(this.toolName) : this.setWritesEntries(false)),
      dismiss: () => this.tool?.drop(),
      swap: () => this.swap(),
      clear: () => this.open(newDraft(emptyPosition(9))),
      undo: () => this.travel(past, future),
      redo: () => this.travel(future, past),
      previous: () => this.leaves.turn((number) => number - 1),
      following: () => this.leaves.turn((number) => number + 1),
      play: () => this.play(false).catch(toast),
      hint: () => this.play(true).catch(toast),
      analyse: () => this.toggleAnalysis(),
      "add-suggested": () => this.addSuggested(),
      solve: () => this.toggleSolution(),
      copy: () => copy(this.shownDigits(), `Copied as ${this.shownDigits().length} characters.`),
    };
    const enter = (/** @type {number} */ digit) => {
      if (this.toolName === "cages") this.typeSum(digit);
      else if (this.tool) this.tool.type(digit);
      else if (digit > this.board.size) toast(`This board has only the digits 1 to ${this.board.size}.`);
      else this.enter(symbolOf(digit));
    };
    /** @type {Record<string, () => unknown>[]} */
    const [forDigits, forTools] = [
      { Enter: () => this.endRow(), Backspace: () => this.takeBack(), " ": commands.skip },
      { Enter: () => this.tool?.finish(), 0: () => this.toolName === "cages" && this.typeSum(0), " ": pick },
    ];
    const onBoard = (/** @type {string} */ key) => (this.tool ? forTools : forDigits)[key];
    connectMenu(this.root, () => this.focus());
    connect(this.root, { board: this.board, enter, commands, onBoard }, signal);
    document.addEventListener("preferences", draw, { signal });
    this.board.selection.onPick = pick;
    this.board.onSelect = () => {
      this.typed = null;
      this.drawSelection();
    };
    this.begin();
  }

  /** A pictured board has all its givens, and so has one that is being played. What is typed there is the player's. */
  begin() {
    const { source, game, position } = this.draft;
    this.writesEntries = !game && (Boolean(source) || position.digits !== position.givens);
    this.selectDoubt();
  }

  /** @param {boolean} writesEntries */
  setWritesEntries(writesEntries) {
    this.writesEntries = writesEntries;
    this.change({ ...this.draft, erased: [] });
  }

  get draft() {
    return this.kept.current;
  }

  get tool() {
    return this.toolName && this[this.toolName];
  }

  /** How the draft's rules look. A board of a new size has no drawing until the server has answered. */
  get look() {
    const [{ look }, size] = [this.kept.inspection, sizeOf(this.draft.position.digits)];
    return look.size === size ? look : { ...look, ...NO_DRAWING, size };
  }

  focus() {
    this.board.focus();
  }

  /** Takes a tool up, or puts it away if it is in hand. @param {ToolName} name */
  take(name) {
    this.tool?.putAway();
    this.toolName = this.toolName === name ? null : name;
    this.board.select(this.board.selected);
    this.cages.drop();
  }

  async setUp() {
    await this.kept.sync();
    const position = await askForRules(this.draft.position, this.kept.inspection.recipe);
    if (!position) return;
    if (sizeOf(position.digits) === this.board.size) this.change({ ...this.draft, position });
    else this.open(newDraft(position));
  }

  /** @param {Imported} arrival */
  receive({ drafts, warning }) {
    if (warning) toast(warning);
    /** @type {HTMLDialogElement} */ (one(this.root, "#more")).close();
    if (drafts.length) this.open(drafts[0]);
  }

  /** @param {Draft} draft */
  open(draft) {
    this.change(draft);
    this.board.select(0);
    this.begin();
  }

  /** Goes to the first doubtful cell, if there is one. After the cells, it picks up each doubtful cage. */
  selectDoubt() {
    const [[cell], [cage]] = [[...this.draft.unsure, ...this.draft.unsure_givens], this.draft.unsure_sums];
    this.toolName = !cell && cage ? "cages" : null;
    this.cages.drop();
    if (cell ?? cage) this.board.select(this.board.indexOf(cell ?? cage));
    if (this.tool) this.cages.pick([cage]);
  }

  /** With no cage in hand, the sum is meant for the outlined cell's. @param {number} digit */
  typeSum(digit) {
    if (!this.cages.picked.length) this.cages.pick([this.board.selectedName]);
    this.cages.type(digit);
  }

  /** @param {string} symbol A digit, or "." for none. */
  enter(symbol) {
    const index = this.board.selected;
    if (this.typed === index) return toast("That was the last cell. Choose a cell to change it.");
    const isCorrection = this.draft.unsure.includes(this.board.nameOf(index));
    this.write(symbol, !this.holdsEntry(index));
    if (isCorrection) this.selectDoubt();
    else if (!this.writesEntries || symbol === ".") {
      if (index < this.lastIndex) this.board.move("right");
      this.typed = index;
    }
    this.focus();
  }

  /** Whether what is typed in a cell is the player's entry, and not a given. @param {number} index */
  holdsEntry(index) {
    const [{ position, source, erased }, cell] = [this.draft, this.board.nameOf(index)];
    const doubt = this.draft.unsure.includes(cell) ? source?.doubts[cell] : undefined;
    const isEntry =
      position.digits[index] !== "." || (doubt?.is_entry ?? (erased.includes(cell) || this.writesEntries));
    return position.givens[index] === "." && Boolean(isEntry);
  }

  /**
   * @param {string} cell
   * @param {string} symbol
   */
  settle(cell, symbol) {
    this.board.select(this.board.indexOf(cell));
    this.enter(symbol);
  }

  /**
   * @param {string} cell
   * @param {boolean} isGiven
   */
  settleGiven(cell, isGiven) {
    this.board.select(this.board.indexOf(cell));
    this.write(this.draft.position.digits[this.board.indexOf(cell)], isGiven);
    this.selectDoubt();
  }

  get lastIndex() {
    return this.draft.position.digits.length - 1;
  }

  /** Goes on to the next row, unless typing has just led there. */
  endRow() {
    const { size, selected } = this.board;
    const nextRow = size * (Math.floor(selected / size) + 1);
    const hasJustEnded = this.typed !== null && (this.typed + 1) % size === 0;
    if (hasJustEnded) this.typed = this.typed === this.lastIndex ? this.typed : null;
    else if (nextRow <= this.lastIndex) this.board.select(nextRow);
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
    if (this.draft.unsure.includes(this.board.selectedName)) this.enter(".");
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
    const isOther = (/** @type {string} */ cell) => cell !== this.board.nameOf(index);
    this.change({
      ...this.draft,
      position: {
        ...position,
        givens: put(position.givens, asGiven ? symbol : "."),
        digits: put(position.digits, symbol),
      },
      unsure: unsure.filter(isOther),
      unsure_givens: unsure_givens.filter(isOther),
      erased: [...erased.filter(isOther), ...(symbol === "." && !asGiven ? [this.board.nameOf(index)] : [])],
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
    this.show(draft);
    this.board.select(reopened ? this.board.indexOf(reopened) : Math.min(next, this.lastIndex));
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
    if (this.isSolving) this.seenSolutions.add(this.shownDigits());
    this.draw();
  }

  toggleAnalysis() {
    this.analysis.isOn = !this.analysis.isOn;
    this.draw();
  }

  /** Whether the analysis is shown. A draft with a fault or a doubt has more urgent things to say. */
  get isAnalysing() {
    const [{ unsure, unsure_sums, unsure_givens, position }, { status }] = [this.draft, this.kept.inspection];
    const isSound = !["invalid", "unsolvable"].includes(status) && !isBlank({ ...position, digits: position.givens });
    const hasDoubts = [...unsure, ...unsure_sums, ...unsure_givens].length > 0;
    return this.analysis.isOn && isSound && !hasDoubts && !this.isSolving && !this.kept.isDelayed;
  }

  /** The analysis of the draft as it is now, if that is wanted and has come. */
  get analysed() {
    const answer = this.isAnalysing ? this.analysis.of(this.draft.position) : null;
    return typeof answer === "string" ? null : answer;
  }

  addSuggested() {
    const suggestion = this.analysed?.suggestion;
    if (!suggestion) return;
    this.board.select(this.board.indexOf(suggestion.cell));
    this.write(symbolOf(suggestion.digit), true);
    this.focus();
  }

  /** @param {boolean} withHint */
  async play(withHint) {
    await this.kept.sync();
    // An earlier press may have opened the game meanwhile.
    if (!this.root.isConnected) return;
    const [{ position }, { fault, solution }] = [this.draft, this.kept.inspection];
    if (isBlank({ ...position, digits: position.givens })) return toast("Type a puzzle in first.");
    if (fault) return toast(this.verdict().text);
    const solution_seen = this.seenSolutions.has(solution ?? "");
    await launch(this.draft, { withHint, solution_seen, rules: withHint ? undefined : this.rules() });
  }

  shownDigits() {
    return (this.isSolving && this.kept.inspection.solution) || this.draft.position.digits;
  }

  verdict() {
    return verdictOn(this.kept, {
      cage: this.tool?.speech() ?? null,
      isCaging: this.toolName === "cages",
      isSolving: this.isSolving,
    });
  }

  draw() {
    drawEditor(this);
    const isTold = this.isAnalysing && !this.tool?.speech() && this.analysed?.solutions !== 0;
    this.box.say(isTold ? speechOn(this.analysis.of(this.draft.position)) : this.verdict());
    this.leaves.draw();
    this.drawSelection();
  }

  drawSelection() {
    drawEditorKeys(this);
    this.source.draw(this.draft, this.board.selectedName);
  }
}
