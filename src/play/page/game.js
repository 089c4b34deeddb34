// The play screen: sends what the player does, and draws what the server answers.

import { openGame, request } from "./api.js";
import { Board, nameOf } from "./board.js";
import { connect } from "./controls.js";
import { chooseTechnique, confirmed, exportGame, saveGame } from "./dialogs.js";
import { fromTemplate, one, setText, toast } from "./dom.js";
import { drawEnding, drawPanel, idleSpeech, speak } from "./panel.js";
import { preferences } from "./preferences.js";
import { Session } from "./session.js";
import { duration } from "./words.js";

/** @import {Answer, Hint, Home} from "./types.js" */
/** @import {Speech} from "./panel.js" */

/**
 * @param {string} id
 * @param {Home} home
 * @param {AbortSignal} signal Ends with the screen.
 */
export async function gameScreen(id, home, signal) {
  /** @type {Answer} */
  const answer = await request("POST", `games/${id}`, { action: "tick" });
  signal.throwIfAborted();
  return new GameScreen(id, answer, home, signal);
}

class GameScreen {
  root = one(fromTemplate("game-screen"), ".game");
  board = new Board(one(this.root, ".frame"), (cell) => this.mark(cell));
  /** What a digit does: "digit", "notes" or "guess". */
  pen = "digit";
  /** @type {(Hint & {depth: number}) | null} */
  hint = null;
  /** @type {Speech | null} */
  speech = null;

  /**
   * @param {string} id
   * @param {Answer} answer
   * @param {Home} home
   * @param {AbortSignal} signal
   */
  constructor(id, answer, home, signal) {
    this.home = home;
    this.winFile = answer.win_file;
    this.session = new Session(id, answer, { answer: this.hear.bind(this), refusal: this.refuse.bind(this) }, signal);
    this.board.selected = Math.max(0, answer.view.digits.indexOf("."));
    connect(this.root, { board: this.board, enter: this.enter.bind(this), commands: this.commands() }, signal);
    document.addEventListener("preferences", () => this.draw(), { signal });
    const clock = setInterval(() => this.drawClock(), 200);
    signal.addEventListener("abort", () => clearInterval(clock));
  }

  focus() {
    const { paused, outcome } = this.session.view;
    if (paused || outcome) one(this.root, paused ? ".veil button" : ".ending .primary").focus();
    else this.board.focus();
  }

  /** @returns {Record<string, () => unknown>} */
  commands() {
    const { session, board } = this;
    const plain = ["undo", "redo", "single", "singles", "apply-hint", "check", "rewind"];
    const moves = ["checkpoint", "restore", "restart"];
    /** @param {"shown" | "automatic"} key */
    const flip = (key) => () =>
      session.send(({ candidates }) => ({ action: "candidates", ...candidates, [key]: !candidates[key] }));
    return {
      ...Object.fromEntries(plain.map((action) => [action, () => session.send({ action })])),
      ...Object.fromEntries(moves.map((move) => [move, () => session.send({ action: "play", move })])),
      erase: () => session.send({ action: "play", move: "erase", cell: nameOf(board.selected) }),
      mark: () => this.mark(board.selected),
      notes: () => this.takePen("notes"),
      guess: () => this.takePen("guess"),
      shown: flip("shown"),
      automatic: flip("automatic"),
      pause: () => session.send(({ paused }) => ({ action: "pause", paused: !paused })).then(() => this.focus()),
      hint: () => session.send(() => this.deepenHint()),
      dismiss: () => this.dismiss(),
      technique: () => this.applyTechnique(),
      solve: () => this.solve(),
      save: () => saveGame(session.id, session.view),
      share: () => exportGame(session.id, session.view),
      next: () => this.playNext(),
      again: () => openGame("games", { position: { digits: session.view.givens } }).catch(toast),
    };
  }

  /**
   * @param {number} digit
   * @param {boolean} shifted
   */
  enter(digit, shifted) {
    const cell = nameOf(this.board.selected);
    if (shifted || this.pen === "notes") return this.session.send({ action: "note", cell, digit });
    const move = this.pen === "guess" ? "guess" : "place";
    this.pen = "digit";
    return this.session.send({ action: "play", move, cell, digit });
  }

  /** @param {number} index */
  mark(index) {
    const colour = preferences.mark;
    const move = { action: "play", move: "mark", cell: nameOf(index) };
    this.session.send(({ marks }) => ({ ...move, colour: marks[index] === colour ? null : colour }));
  }

  /** @param {string} pen */
  takePen(pen) {
    const { outcome, competition, candidates } = this.session.view;
    if (outcome || (competition && pen === "guess")) return;
    this.pen = this.pen === pen ? "digit" : pen;
    this.speech = null;
    this.draw();
    const needsCandidates = this.pen === "notes" && !candidates.shown;
    if (needsCandidates) this.session.send({ action: "candidates", ...candidates, shown: true });
  }

  /** Explains the open hint, or puts it away once it is explained. With none, gives the action that asks for one. */
  deepenHint() {
    if (!this.hint) return { action: "hint" };
    this.hint = this.hint.depth === 1 ? { ...this.hint, depth: 2 } : null;
    this.speech = null;
    this.draw();
    return null;
  }

  dismiss() {
    [this.hint, this.speech, this.pen] = [null, null, "digit"];
    this.draw();
  }

  async applyTechnique() {
    if (this.session.view.competition) return this.refuse("A competition has no hints.");
    const technique = await chooseTechnique(this.home.techniques);
    if (technique) await this.session.send({ action: "technique", technique });
  }

  async solve() {
    const sure = await confirmed("Show the solution?", "Undo will bring your own board back.", "Show it");
    if (sure) await this.session.send({ action: "solve" });
  }

  playNext() {
    const { level, competition, players } = this.session.view;
    openGame("games", { level: level ?? "medium", rules: { competition, players } }).catch(toast);
  }

  /**
   * @param {Answer} answer
   * @param {boolean} changed
   */
  hear({ message, hint, win_file }, changed) {
    if (changed) [this.hint, this.speech] = [null, null];
    if (hint) [this.hint, this.speech] = [{ ...hint, depth: 1 }, null];
    if (message) this.speech = { text: message };
    this.winFile = win_file;
    this.draw();
  }

  /** @param {string} text */
  refuse(text) {
    this.speech = { text, tone: "warning" };
    this.draw();
  }

  draw() {
    const { root, hint, winFile, pen } = this;
    const { view, id } = this.session;
    const mistakes = preferences.dots || view.outcome ? view.mistakes : [];
    const shown = view.candidates.shown ? view.notes : null;
    // An argument about candidates only holds up beside the candidates that it counts.
    const notes = hint?.depth === 2 && hint.step.ban.length ? hint.candidates : shown;
    const flags = { clash: view.clashes, mistake: mistakes, guess: view.guesses };
    this.board.draw({ ...view, notes, badGuesses: view.bad_guesses, flags, hint });
    drawPanel(root, view, pen, hint?.depth ?? 0);
    drawEnding(root, view, winFile ? { path: winFile, address: `/api/games/${id}/download/board` } : null);
    speak(root, this.speech ?? (hint ? speechOf(hint) : idleSpeech(view, pen)));
    this.drawClock();
  }

  drawClock() {
    setText(one(this.root, ".clock"), duration(this.session.elapsedMs));
  }
}

/**
 * @param {Hint & {depth: number}} hint
 * @returns {Speech}
 */
function speechOf({ step, depth }) {
  const [title, text] = depth === 1 ? ["Where to look", step.look] : [step.title, step.text];
  return { title, text, tone: "hint" };
}
