// The play screen: sends what the player does, and draws what the server answers.

import { placeOf } from "../shared/symbols.js";
import { openGame, request } from "./api.js";
import { Board } from "./board.js";
import { connect, showOver } from "./controls.js";
import { chooseTechnique, confirmed, exportGame, saveGame } from "./dialogs.js";
import { fromTemplate, isShown, one, setText, toast } from "./dom.js";
import { editGame } from "./draft.js";
import { endingSpeech } from "./ending.js";
import { HandsFree } from "./hands-free.js";
import { Help } from "./help.js";
import { connectMenu, offerPins } from "./menu.js";
import { drawPanel, idleSpeech, rulesIn } from "./panel.js";
import { DOUBLE_CLICK_MS, Pen } from "./pen.js";
import { preferences } from "./preferences.js";
import { rulesOf } from "./puzzle.js";
import { Session } from "./session.js";
import { SpeechBox } from "./speech.js";
import { duration } from "./words.js";

/** @import {Answer, Review, Spot} from "../shared/wire.js" */
/** @import {Speech} from "./speech.js" */

/**
 * @param {string} id
 * @param {AbortSignal} signal Ends with the screen.
 */
export async function gameScreen(id, signal) {
  /** @type {Answer} */
  const answer = await request("POST", `games/${id}`, { action: "tick" });
  signal.throwIfAborted();
  return new GameScreen(id, answer, signal);
}

class GameScreen {
  root = one(fromTemplate("game-screen"), ".game");
  board = new Board(one(this.root, ".frame"), () => this.pen.mark());
  box = new SpeechBox(this.root, this.board, { ask: (request) => this.help.ask(request), offersClose: true });
  /** What the last action had to say. @type {Speech | null} */
  speech = null;
  /** The review's verdict on the game, once it has ended. */
  headline = "";
  /** The digit that "why not?" was last asked about, and when. */
  lastAsked = { digit: 0, at: 0 };

  /**
   * @param {string} id
   * @param {Answer} answer
   * @param {AbortSignal} signal
   */
  constructor(id, answer, signal) {
    const [{ root, board }, draw] = [this, () => this.draw()];
    board.fit(answer.view.look.size);
    this.winFile = answer.win_file;
    const on = { answer: this.hear.bind(this), refusal: this.refuse.bind(this), delay: draw };
    this.session = new Session(id, answer, on, signal);
    this.pen = new Pen(this.session, board, draw);
    this.help = new Help(this.session, board, {
      isEmpty: (index) => this.session.view.digits[index] === "." && !this.pen.unanswered.has(board.nameOf(index)),
      asking: () => Object.assign(this, { speech: null }),
      change: draw,
    });
    board.select(Math.max(0, answer.view.digits.indexOf(".")));
    this.help.hear(answer.scene);
    board.onSelect = () => {
      this.help.followSelection();
      this.drawWords();
    };
    const useHeld = (isSecondClick = false) => this.help.asked || this.pen.useHeld(isSecondClick);
    board.selection.onPick = useHeld;
    const onBoard = (/** @type {string} */ key) => (["Enter", " "].includes(key) ? useHeld : undefined);
    connectMenu(root, () => board.focus());
    offerPins(root, signal);
    this.handsFree = new HandsFree(root, this.spokenCommands(), signal);
    connect(root, { board, enter: this.enter.bind(this), commands: this.commands(), onBoard }, signal);
    one(root, ".to-review").setAttribute("href", `#/review/${id}`);
    document.addEventListener("preferences", draw, { signal });
    const clock = setInterval(() => this.drawClock(), 200);
    signal.addEventListener("abort", () => clearInterval(clock));
  }

  focus() {
    const { paused, outcome } = this.session.view;
    // We focus the group of the ending's buttons and not one of them, because one more Enter would then press it.
    if (paused || outcome) one(this.root, paused ? ".veil button" : ".onward").focus();
    else this.board.focus();
  }

  /** @returns {Record<string, () => unknown>} */
  commands() {
    const { session, pen, help } = this;
    const plain = /** @type {const} */ (["undo", "redo", "single", "singles", "every-single", "rewind"]);
    const moves = /** @type {const} */ (["checkpoint", "restore", "restart"]);
    /** Changing what a digit does ends an open question. @param {() => unknown} change */
    const mode = (change) => () => {
      this.speech = null;
      help.withdraw();
      change();
    };
    return {
      ...Object.fromEntries(plain.map((action) => [action, () => session.send({ action })])),
      ...Object.fromEntries(moves.map((move) => [move, () => session.send({ action: "play", move })])),
      ...help.commands(),
      ...this.box.commands(),
      ...this.handsFree.commands(),
      erase: () => pen.erase(),
      mark: () => pen.mark(),
      notes: mode(() => pen.toggleNotes()),
      centre: mode(() => pen.take("centre")),
      tint: mode(() => pen.take("tint")),
      guess: mode(() => pen.take("guess")),
      several: mode(() => pen.toggleSeveral()),
      "digit-first": mode(() => pen.toggleDigitFirst()),
      "end-modes": () => this.endModes(),
      shown: () => pen.toggleCandidates(),
      automatic: () =>
        session.send(({ candidates: it }) => ({ action: "candidates", ...it, automatic: !it.automatic })),
      pause: () => session.send(({ paused }) => ({ action: "pause", paused: !paused })).then(() => this.focus()),
      dismiss: () => this.dismiss(),
      rules: () => this.tellRules(),
      technique: () => this.applyTechnique(),
      solve: () => this.solve(),
      edit: () => editGame(session.id, session.view).catch(toast),
      save: () => saveGame(session.id, session.view),
      share: () => exportGame(session.id, session.view),
      next: () => this.playNext(),
      again: () =>
        openGame("games", { position: { digits: session.view.givens, ...rulesOf(session.view) } }).catch(toast),
    };
  }

  /** No spoken word has a move made for the player, since a word is easily misheard. */
  spokenCommands() {
    const { help } = this;
    const deepenTo = async (/** @type {string[]} */ ...depths) => {
      if (depths.includes(help.scene?.depth ?? "")) return this.handsFree.say(this.box.teller.spoken, true);
      for (let asked = 0; asked < 2 && !depths.includes(help.scene?.depth ?? ""); asked++)
        await help.ask({ ask: "hint" });
    };
    return {
      hint: () => deepenTo("look", "why"),
      why: () => deepenTo("why"),
      check: help.commands().check,
      next: () => help.ask({ ask: "next" }),
      place: this.placeSpoken.bind(this),
    };
  }

  /** Enters a digit that was spoken, and says it back. @param {string} cell @param {number} digit */
  async placeSpoken(cell, digit) {
    const { competition, look } = this.session.view;
    if (competition) return this.refuse("A competition takes no spoken digit, because a misheard one would end it.");
    if (Math.max(digit - 1, ...placeOf(cell)) >= look.size) return this.refuse(`This board goes up to ${look.size}.`);
    this.board.select(this.board.indexOf(cell));
    if (!(await this.session.send({ action: "write", cells: [cell], digit, pen: "digit" }))) return;
    this.speech ??= { text: `${digit} in ${cell}.` };
    this.drawWords();
  }

  /**
   * @param {number} digit
   * @param {Spot} [spot]
   */
  enter(digit, spot) {
    if (digit > this.board.size) return this.refuse(`This board has only the digits 1 to ${this.board.size}.`);
    if (this.help.asked) {
      this.lastAsked = { digit, at: performance.now() };
      return this.help.ask({ ask: "why-not", digit });
    }
    // The question ends with its digit, so the second half of a double tap would enter that digit.
    const isDoubleTap = digit === this.lastAsked.digit && performance.now() - this.lastAsked.at < DOUBLE_CLICK_MS;
    if (!isDoubleTap) this.pen.press(digit, spot);
  }

  endModes() {
    if (this.help.asked) return this.help.withdraw();
    if (this.pen.isDigitFirst) this.pen.toggleDigitFirst();
    this.pen.reset();
    this.draw();
  }

  dismiss() {
    this.speech = null;
    this.pen.reset();
    this.draw();
    if (!this.session.view.paused) this.help.ask({ ask: "close" });
  }

  tellRules() {
    this.speech = { title: "The rules", text: rulesIn(this.session.view) };
    this.draw();
  }

  async applyTechnique() {
    if (this.session.view.competition) return this.refuse("A competition has no hints.");
    const technique = await chooseTechnique(this.session.view.techniques);
    if (technique) await this.session.send({ action: "technique", technique });
  }

  async solve() {
    const sure = await confirmed("Show the solution?", "Undo will bring your own board back.", "Show it");
    if (sure) await this.session.send({ action: "solve" });
  }

  playNext() {
    const { level, recipe, competition, players } = this.session.view;
    openGame("games", { level: level ?? "medium", ...recipe, rules: { competition, players } }).catch(toast);
  }

  /**
   * @param {Answer} answer
   * @param {boolean} changed Whether the board has changed, or the game was paused or resumed.
   */
  hear({ message, scene, win_file }, changed) {
    if (changed) this.speech = null;
    if (message) this.speech = { text: message };
    this.winFile = win_file;
    this.help.hear(scene);
    this.draw();
  }

  /** @param {string} text */
  refuse(text) {
    this.speech = { text, tone: "warning" };
    this.draw();
  }

  draw() {
    const [{ root, pen }, { scene }, { view, isDelayed }] = [this, this.help, this.session];
    const focused = document.activeElement;
    const mistakes = preferences.dots || view.outcome ? view.mistakes : [];
    // A hint that reasons about candidates is shown beside them, unless the player is writing their own marks.
    const isPencilling = !view.candidates.shown && ["corner", "centre", "tint"].includes(pen.kind);
    const notes = (isPencilling ? null : scene?.candidates) ?? (view.candidates.shown ? view.notes : null);
    const flags = { clash: view.clashes, mistake: mistakes, guess: view.guesses };
    this.board.litDigit = pen.isDigitFirst && !view.outcome ? pen.held : null;
    this.board.draw({ ...view, notes, flags, scene, waiting: isDelayed ? pen.unanswered : undefined });
    this.drawWords();
    this.drawClock();
    const hasEnded = showOver(root, Boolean(view.outcome));
    if (hasEnded) this.fetchHeadline();
    if (hasEnded || (focused && root.contains(focused) && !isShown(focused))) this.focus();
  }

  drawWords() {
    const [{ root, pen, help }, { view }] = [this, this.session];
    drawPanel(root, view, pen, help);
    this.box.element.classList.toggle("thinking", help.waiting > 0);
    if (view.outcome) this.box.say(endingSpeech(view, this.winFile, this.speech?.text ?? this.headline));
    else this.box.say(this.speech ?? (help.scene?.text ? null : idleSpeech(view, pen)), help.scene);
    this.handsFree?.say(view.outcome || this.speech || help.scene?.text ? this.box.teller.spoken : "");
  }

  async fetchHeadline() {
    this.headline = "";
    /** @type {Review | null} */
    const review = await request("GET", `games/${this.session.id}/review`).catch(() => null);
    this.headline = review?.headline ?? "";
    this.drawWords();
  }

  drawClock() {
    setText(one(this.root, ".clock"), duration(this.session.elapsedMs));
  }
}
