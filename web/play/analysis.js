// The editor's analysis of a setter's draft, which follows the typing.

import { request } from "./api.js";
import { isBlank, rulesOf } from "./puzzle.js";
import { counted } from "./words.js";

/** @import {Analysed, Position} from "../shared/wire.js" */
/** @import {Speech} from "./speech.js" */

/** Drawing every candidate of a large board takes a moment, so the analysis waits for a pause in the typing. */
const PAUSE_MS = 300;
const MOST_NAMED = 8;
const TOO_SLOW = "not found in time";

export class DraftAnalysis {
  isOn = false;
  #timer = 0;
  /** The puzzle that was last asked about, as text. */
  #asked = "";
  /** The answer, or the words of a failure. It is null while a question is under way. @type {Analysed | string | null} */
  #answer = "";

  /**
   * @param {() => void} onAnswer
   * @param {AbortSignal} signal Ends with the screen.
   */
  constructor(onAnswer, signal) {
    this.onAnswer = onAnswer;
    this.signal = signal;
  }

  /**
   * The analysis of this very position, if it has come. If not, it is asked for. Only one question is under way at a time,
   * so fast typing never builds up a queue.
   * @param {Position} position
   */
  of(position) {
    const puzzle = { ...rulesOf(position), givens: position.givens, digits: position.givens, notes: [] };
    const text = JSON.stringify(puzzle);
    if (text === this.#asked) return this.#answer;
    clearTimeout(this.#timer);
    if (this.#answer !== null && !isBlank(puzzle)) this.#timer = setTimeout(() => this.#ask(puzzle), PAUSE_MS);
    return null;
  }

  /** @param {Position} puzzle */
  async #ask(puzzle) {
    [this.#asked, this.#answer] = [JSON.stringify(puzzle), null];
    /** @type {Promise<Analysed>} */
    const answer = request("POST", "workshop/analysis", puzzle, this.signal);
    this.#answer = await answer.catch((failure) => String(failure.message));
    if (!this.signal.aborted) this.onAnswer();
  }
}

/**
 * @param {Analysed | string | null} analysed
 * @returns {Speech}
 */
export function speechOn(analysed) {
  if (analysed === null) return { title: "Analysing…", text: "" };
  if (typeof analysed === "string") return { title: "Not analysed", text: analysed, tone: "warning" };
  const { solutions, is_at_limit, true_candidates, redundant, symmetry, techniques, titles } = analysed;
  if (solutions === null)
    return { title: "Not counted", text: "This draft takes long to solve. Add a clue or a given." };
  const title = solutions === 1 ? "One solution" : `${is_at_limit ? "At least " : ""}${counted(solutions, "solution")}`;
  const spare = redundant && (redundant.length > MOST_NAMED ? `${redundant.length} of them` : redundant.join(", "));
  const used = techniques && titles.toReversed().map(([name, title]) => `${title} ×${techniques[name]}`);
  const facts = [
    solutions > 1 && (true_candidates ? "Each small digit is in some solution." : `True candidates: ${TOO_SLOW}.`),
    spare ? `Givens that can each go, underlined: ${spare}.` : `Givens to spare: ${redundant ? "none" : TOO_SLOW}.`,
    `Symmetry: ${symmetry.join(", ") || "none"}.`,
    `Logic uses: ${used ? used.join(", ") || "nothing yet" : TOO_SLOW}.`,
  ];
  return { title, text: facts.filter(Boolean).join(" "), tone: solutions === 1 ? "good" : undefined };
}

/** The words on the button that adds the suggested given. @param {NonNullable<Analysed["suggestion"]>} suggestion */
export function offerOf({ cell, digit, solutions }) {
  const left = solutions === 1 ? "one solution" : `${solutions ?? "fewer"} solutions`;
  return `Add ${digit} in ${cell}, for ${left}`;
}
