// The play screen: sends what the player does, and draws what the server answers.

import { Teller } from "../shared/tell.js";
import { openGame, request } from "./api.js";
import { Board } from "./board.js";
import { nameOf } from "./cell.js";
import { connect } from "./controls.js";
import { chooseTechnique, confirmed, exportGame, saveGame } from "./dialogs.js";
import { fromTemplate, isShown, one, setText, toast } from "./dom.js";
import { newDraftId, tellOfEarlierDraft } from "./draft.js";
import { drawEnding } from "./ending.js";
import { drawPanel, idleSpeech, showTogether, speak } from "./panel.js";
import { Pen } from "./pen.js";
import { isDark, learnNames, preferences } from "./preferences.js";
import { Session } from "./session.js";
import { duration } from "./words.js";

/** @import {Action, Answer, GuideRequest, Home, Inspection, Spot} from "../shared/wire.js" */
/** @import {Speech} from "./panel.js" */
/** @import {Kind} from "./pen.js" */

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
  board = new Board(one(this.root, ".frame"), () => this.pen.mark());
  /** The cell for which the next digit answers "why not?". @type {number | null} */
  questioned = null;
  teller = new Teller({
    ask: (request) => this.ask(request),
    point: (name) => this.board.point(name),
    learnNames,
  });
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
    this.scene = answer.scene;
    this.board.onPoint = (name) => this.teller.light(name);
    one(this.root, ".speech").append(this.teller.element);
    const draw = () => this.draw();
    const on = { answer: this.hear.bind(this), refusal: this.refuse.bind(this), delay: draw };
    this.session = new Session(id, answer, on, signal);
    this.pen = new Pen(this.session, this.board, draw);
    this.board.onSelect = () => this.drawCombinations();
    this.board.select(Math.max(0, answer.view.digits.indexOf(".")));
    const onBoard = (/** @type {string} */ key) =>
      ["Enter", " "].includes(key) ? () => this.pen.useHeld() : undefined;
    connect(this.root, { board: this.board, enter: this.enter.bind(this), commands: this.commands(), onBoard }, signal);
    document.addEventListener("preferences", draw, { signal });
    const clock = setInterval(() => this.drawClock(), 200);
    signal.addEventListener("abort", () => clearInterval(clock));
  }

  focus() {
    const { paused, outcome } = this.session.view;
    // We focus the ending's card and not one of its buttons, because one more Enter would then skip the card.
    if (paused || outcome) one(this.root, paused ? ".veil button" : ".ending").focus();
    else this.board.focus();
  }

  /** @returns {Record<string, () => unknown>} */
  commands() {
    const { session, pen } = this;
    const plain = /** @type {const} */ (["undo", "redo", "single", "singles", "every-single", "rewind"]);
    const requests = /** @type {const} */ (["nudge", "why-not", "cell", "back"]);
    const moves = /** @type {const} */ (["checkpoint", "restore", "restart"]);
    /** @param {"shown" | "automatic"} key */
    const flip = (key) => () =>
      session.send(({ candidates }) => ({ action: "candidates", ...candidates, [key]: !candidates[key] }));
    return {
      ...Object.fromEntries(plain.map((action) => [action, () => session.send({ action })])),
      ...Object.fromEntries(moves.map((move) => [move, () => session.send({ action: "play", move })])),
      ...Object.fromEntries(requests.map((ask) => [ask, () => this.ask({ ask })])),
      forward: () => this.ask({ ask: "next" }),
      "apply-hint": () => this.consult({ action: "play-step" }),
      check: () => this.consult({ action: "check" }),
      erase: () => pen.erase(),
      mark: () => pen.mark(),
      notes: () => this.takePen("corner"),
      centre: () => this.takePen("centre"),
      tint: () => this.takePen("tint"),
      several: () => pen.toggleSeveral(),
      "digit-first": () => pen.toggleDigitFirst(),
      edit: () => this.edit().catch(toast),
      guess: () => this.takePen("guess"),
      shown: flip("shown"),
      automatic: flip("automatic"),
      pause: () => session.send(({ paused }) => ({ action: "pause", paused: !paused })).then(() => this.focus()),
      hint: () => this.consult(() => this.deepenHint()),
      dismiss: () => this.dismiss(),
      technique: () => this.applyTechnique(),
      solve: () => this.solve(),
      save: () => saveGame(session.id, session.view),
      share: () => exportGame(session.id, session.view),
      next: () => this.playNext(),
      again: () =>
        openGame("games", { position: { digits: session.view.givens, cages: session.view.cages } }).catch(toast),
    };
  }

  /**
   * @param {number} digit
   * @param {Spot} [spot]
   */
  enter(digit, spot) {
    if (this.scene?.choices || this.questioned === this.board.selected) this.ask({ ask: "why-not", digit });
    else this.pen.press(digit, spot);
  }

  /** @param {Kind} kind */
  takePen(kind) {
    this.speech = null;
    this.pen.take(kind);
  }

  /** Opens the puzzle in the editor, to fix a given. The game stays as it is. */
  async edit() {
    const { givens, digits, cages, corner, centre } = this.session.view;
    /** @type {Inspection} */
    const { draft } = await request("GET", "draft");
    const isSame = JSON.stringify([givens, cages]) === JSON.stringify([draft.position.givens, draft.position.cages]);
    // Eliminations are not copied, since they may follow from the given that is wrong.
    const notes = corner.map((marks, index) => [...new Set(marks + centre[index])].sort().join(""));
    const { kept_earlier } = await request("POST", "draft", {
      ...(isSame ? draft : { unsure: [] }),
      id: newDraftId(),
      position: { givens, digits, cages, notes },
    });
    toast("Your digits and pencil marks came along. The game itself is kept under Games.");
    if (kept_earlier) tellOfEarlierDraft();
    location.hash = "#/enter";
  }

  /**
   * The action for the Hint button. It asks for more of the hint, or closes one that is fully explained.
   * @returns {Action}
   */
  deepenHint() {
    const isExplained = this.scene?.depth === "why" && !this.scene.lesson;
    return { action: "guide", ask: isExplained ? "close" : "hint" };
  }

  /** Asks the guide about the selected cell. @param {GuideRequest} request */
  ask(request) {
    const aboutCell = { cell: nameOf(this.board.selected), ...request };
    const answered = this.consult({ action: "guide", ...aboutCell });
    // We take the next digit as the question from now on. It may be typed before the server has answered, or for a
    // filled cell, where the server does not ask for one.
    if (request.ask === "why-not" && !request.digit) this.questioned = this.board.selected;
    return answered;
  }

  /** Sends an action that may take some thought. @param {Action | (() => Action)} action */
  async consult(action) {
    const speech = one(this.root, ".speech");
    speech.ariaBusy = "true";
    this.questioned = null;
    await this.session.send(() => {
      this.speech = null;
      return typeof action === "function" ? action() : action;
    });
    speech.ariaBusy = null;
    if (this.scene?.text) showTogether(this.root);
  }

  dismiss() {
    this.speech = null;
    this.pen.reset();
    this.draw();
    if (!this.session.view.paused) this.ask({ ask: "close" });
  }

  async applyTechnique() {
    if (this.session.view.competition) return this.refuse("A competition has no hints.");
    const technique = await chooseTechnique(this.home[this.session.view.cages ? "killer_techniques" : "techniques"]);
    if (technique) await this.session.send({ action: "technique", technique });
  }

  async solve() {
    const sure = await confirmed("Show the solution?", "Undo will bring your own board back.", "Show it");
    if (sure) await this.session.send({ action: "solve" });
  }

  playNext() {
    const { level, cages, competition, players } = this.session.view;
    openGame("games", { level: level ?? "medium", killer: Boolean(cages), rules: { competition, players } }).catch(
      toast,
    );
  }

  /**
   * @param {Answer} answer
   * @param {boolean} changed Whether the board has changed, or the game was paused or resumed.
   */
  hear({ message, scene, win_file }, changed) {
    this.scene = scene;
    if (changed) this.speech = null;
    // While we wait for the guide, this may be the answer to an earlier move, which must not end the question.
    if (changed && !scene && !one(this.root, ".speech").ariaBusy) this.questioned = null;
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
    const { root, scene, winFile, pen } = this;
    const { view, id, isDelayed } = this.session;
    const focused = document.activeElement;
    const mistakes = preferences.dots || view.outcome ? view.mistakes : [];
    const shown = view.candidates.shown ? view.notes : null;
    // A hint that reasons about candidates only makes sense beside those candidates, so we show them.
    const notes = scene?.candidates ?? shown;
    const flags = { clash: view.clashes, mistake: mistakes, guess: view.guesses };
    this.board.litDigit = preferences.digit_first && !view.outcome ? pen.held : null;
    this.board.draw({ ...view, notes, flags, scene, waiting: isDelayed ? pen.unanswered : undefined });
    drawPanel(root, view, pen, scene);
    speak(root, this.speech ?? (scene?.text ? { text: "", tone: "hint" } : idleSpeech(view, pen)));
    if (this.teller.show(scene, isDark())) this.teller.scrollToSentence();
    this.drawCombinations();
    this.drawClock();
    const hasEnded = drawEnding(root, id, view, winFile);
    if (hasEnded || (focused && root.contains(focused) && !isShown(focused))) this.focus();
  }

  drawCombinations() {
    const [{ cages, combinations, paused }, line] = [this.session.view, one(this.root, ".combinations")];
    const index = cages?.findIndex(({ cells }) => cells.includes(nameOf(this.board.selected))) ?? -1;
    line.hidden = !combinations;
    setText(line, (!paused && combinations?.[index]) || "");
  }

  drawClock() {
    setText(one(this.root, ".clock"), duration(this.session.elapsedMs));
  }
}
