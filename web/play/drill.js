// A drill: one position, in which the player finds a technique.

import { request } from "./api.js";
import { Board } from "./board.js";
import { indexOf, nameOf } from "./cell.js";
import { connect } from "./controls.js";
import { fromTemplate, one, setText, toast } from "./dom.js";
import { showLesson } from "./lesson.js";
import { showTogether, speak } from "./panel.js";
import { Walk } from "./walk.js";
import { standingOf } from "./words.js";

/** @import {Candidate, DrillAnswer, Task} from "../shared/wire.js" */
/** @import {Speech} from "./panel.js" */

/**
 * The seed is in the address, so a reload gives the same position.
 * @param {string} technique
 * @param {string | undefined} seed
 * @param {AbortSignal} signal Ends with the screen.
 */
export async function drillScreen(technique, seed, signal) {
  const name = `${technique}/${seed ?? crypto.getRandomValues(new Uint32Array(1))[0]}`;
  /** @type {Task} */
  const task = await request("GET", `drills/${name}`);
  signal.throwIfAborted();
  history.replaceState(null, "", `#/drill/${name}`);
  return new Drill(`drills/${name}`, task, signal);
}

class Drill {
  root = one(fromTemplate("drill-screen"), ".drill");
  board = new Board(one(this.root, ".frame"));
  walk = new Walk(this.root, this.board, () => this.draw());
  /** The marked cells. @type {string[]} */
  cells = [];
  /** The cell that the last click marked, until anything else is done. */
  clicked = "";
  /** @type {Candidate[]} */
  ban = [];
  /** @type {Speech | null} */
  speech = null;
  /** Whether it has been solved, or its answer shown. */
  isOver = false;

  /**
   * @param {string} path
   * @param {Task} task
   * @param {AbortSignal} signal
   */
  constructor(path, task, signal) {
    this.path = path;
    this.task = task;
    const commands = {
      verdict: () => this.check(),
      hint: () => this.isOver || this.send({ ask: "hint" }),
      answer: () => this.send({ ask: "answer" }),
      erase: () => this.eraseCell(),
      clear: () => this.change([], []),
      lesson: () => showLesson(task.standing.name),
      another: () => location.replace(`#/drill/${task.standing.name}`),
      back: () => this.walk.turn("back"),
      forward: () => this.walk.turn("next"),
    };
    /** @type {Record<string, () => unknown>} */
    const keys = { " ": () => this.mark(), Enter: commands.verdict };
    const enter = this.enter.bind(this);
    connect(this.root, { board: this.board, enter, commands, onBoard: (key) => keys[key] }, signal);
    this.board.selection.onPick = () => {
      this.mark();
      this.clicked = this.cells.at(-1) === nameOf(this.board.selected) ? nameOf(this.board.selected) : "";
    };
    this.board.select(task.position.digits.indexOf("."));
    document.addEventListener("preferences", () => this.draw(), { signal });
  }

  focus() {
    this.board.focus();
  }

  /** Marks or unmarks the selected cell. A filled cell is never part of a pattern, so it cannot be marked. */
  mark() {
    const cell = nameOf(this.board.selected);
    if (this.task.places_a_digit || this.task.position.digits[this.board.selected] !== ".") return;
    this.change(this.cells.includes(cell) ? this.cells.filter((it) => it !== cell) : [...this.cells, cell], this.ban);
  }

  eraseCell() {
    const cell = nameOf(this.board.selected);
    this.change(
      this.cells.filter((it) => it !== cell),
      this.ban.filter((it) => it.cell !== cell),
    );
  }

  /** @param {number} digit */
  enter(digit) {
    const [cell, { position, places_a_digit }] = [nameOf(this.board.selected), this.task];
    if (this.isOver) return;
    if (position.digits[indexOf(cell)] !== ".") return this.warn("Choose an empty cell first.");
    if (places_a_digit) return this.send({ ask: "verdict", set: { cell, digit } });
    if (!position.notes[indexOf(cell)].includes(String(digit))) return this.warn(`${cell} has no candidate ${digit}.`);
    const others = this.ban.filter((it) => it.cell !== cell || it.digit !== digit);
    // If the player clicked this cell just now, that was to strike a candidate in it, and not to mark it.
    const cells = this.cells.filter((it) => it !== cell || it !== this.clicked);
    this.change(cells, others.length < this.ban.length ? others : [...others, { cell, digit }]);
  }

  /**
   * @param {string[]} cells
   * @param {Candidate[]} ban
   */
  change(cells, ban) {
    if (this.isOver) return;
    [this.cells, this.ban, this.speech, this.clicked] = [cells, ban, null, ""];
    this.draw();
  }

  check() {
    if (this.isOver || this.task.places_a_digit) return;
    this.send({ ask: "verdict", cells: this.cells, ban: this.ban });
  }

  /** @param {string} text */
  warn(text) {
    this.speech = { text, tone: "warning" };
    this.draw();
  }

  /** @param {{ask: string} & Record<string, unknown>} question */
  async send(question) {
    /** @type {DrillAnswer | undefined} */
    const answer = await request("POST", this.path, question).catch(toast);
    if (!answer || this.isOver) return;
    const { standing, problem } = answer;
    const [verdict, message] = ["verdict" in answer && answer.verdict, "message" in answer ? answer.message : ""];
    if (problem) toast(problem);
    this.task.standing = standing;
    this.isOver = verdict === "right" || question.ask === "answer";
    /** @type {Record<string, Speech>} */
    const speeches = {
      right: { title: "Right!", text: "", tone: "good" },
      partly: { text: message, tone: "hint" },
      wrong: { title: "Not yet", text: message, tone: "warning" },
    };
    this.speech = verdict ? speeches[verdict] : null;
    if ("scenes" in answer) this.walk.open(answer.scenes);
    else this.draw();
    if (this.isOver) one(this.root, "[data-command=another]").focus({ preventScroll: true });
    showTogether(this.root);
  }

  draw() {
    const { root, isOver, cells, ban } = this;
    const [{ position, standing, places_a_digit }, { scene }] = [this.task, this.walk];
    const work = isOver ? { flags: {} } : { struck: ban, flags: { picked: cells } };
    this.board.draw({ ...position, ...work, scene });
    root.classList.toggle("over", isOver);
    root.classList.toggle("explaining", Boolean(scene));
    root.classList.toggle("placing", places_a_digit);
    one(root, "[data-command=another]").classList.toggle("primary", isOver);
    setText(one(root, "[data-command=another]"), isOver ? "Next one" : "Skip");
    setText(one(root, ".title"), standing.title);
    setText(one(root, ".filled"), standingOf(standing));
    const task = places_a_digit
      ? "Choose the cell that it fills, then its digit."
      : "Mark the cells of the pattern. Or choose a cell and a digit, to strike each candidate that it removes. Then check.";
    speak(root, this.speech ?? (scene ? { text: "", tone: "hint" } : { title: "Find it on this board", text: task }));
    this.walk.tell();
  }
}
