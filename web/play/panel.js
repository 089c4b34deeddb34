// Draws all of the play screen but the board.

import { showAvailable } from "./controls.js";
import { all, make, one, setText } from "./dom.js";
import { preferences } from "./preferences.js";
import { kindOf } from "./words.js";

/** @import {Scene, View} from "../shared/wire.js" */
/** @import {Pen} from "./pen.js" */
/** @typedef {{title?: string, text: string, tone?: string}} Speech */

/**
 * @param {HTMLElement} root
 * @param {Speech} speech
 */
export function speak(root, { title = "", text, tone = "" }) {
  const speech = one(root, ".speech");
  speech.dataset.tone = tone;
  if (one(speech, "p").textContent !== text) speech.scrollTop = 0;
  setText(one(speech, "strong"), title);
  setText(one(speech, "p"), text);
}

/**
 * What to say when nothing has happened.
 * @param {View} view
 * @param {Pen} pen
 * @returns {Speech}
 */
export function idleSpeech(view, { kind, held, board }) {
  const idle = (/** @type {string} */ text) => ({ text, tone: "idle" });
  if (view.outcome) return idle("");
  if (kind === "tint") return idle("A digit colours that candidate or pencil mark, or wipes its colour.");
  if (kind === "corner" || kind === "centre") {
    if (view.candidates.shown)
      return idle(
        "A digit eliminates that candidate, or brings it back. To write your own pencil marks, turn Show off.",
      );
    return idle(`A digit is pencilled in ${kind === "corner" ? "a corner" : "the centre"}, or rubbed out.`);
  }
  if (kind === "guess") return idle("Your next digit is a guess, with a checkpoint to go back to.");
  if (view.clashes.length && view.cages) return idle("The red digits repeat, or do not fit their cage's sum.");
  if (view.clashes.length) return idle("The red digits clash: a row, column or box holds each digit once.");
  if (view.mistakes.length && preferences.dots) return idle("A red dot marks a wrong digit, or a wrong elimination.");
  if (view.filled === 81) return idle("The board is full, but not right.");
  if (view.turn !== null) return { title: `${view.players[view.turn]} to play`, text: "One mistake ends the game." };
  if (view.competition) return idle("No hints and no second chances: one mistake ends the game.");
  if (!view.unique) return idle("This puzzle has several solutions. Any valid completion wins.");
  if (board.selection.isAdding) return idle("Each cell that you choose joins the selection, or leaves it.");
  if (preferences.digit_first) return idle(held ? `Choose the cells for ${held}.` : "Choose a digit, then its cells.");
  return idle("Choose a cell, then a digit. If you are stuck, a hint shows where to look without giving it away.");
}

/**
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Pen} pen
 * @param {Scene | null} scene
 */
export function drawPanel(root, view, { kind, board }, scene) {
  Object.assign(root.dataset, { pen: kind, outcome: view.outcome ?? "" });
  const isExplained = scene?.depth === "why";
  root.classList.toggle("explaining", Boolean(scene?.text) && scene?.depth !== "move");
  root.classList.toggle("telling", Boolean(scene?.text));
  root.classList.toggle("at-length", isExplained || Boolean(scene?.lesson));
  root.classList.toggle("stepping", Boolean(scene?.progress || scene?.lesson));
  root.classList.toggle("competition", view.competition);
  root.classList.toggle("paused", view.paused);
  setText(one(root, ".title"), kindOf(view));
  setText(one(root, ".filled"), `${view.filled} of 81 filled`);
  one(root, ".clock").hidden = !preferences.clock;
  one(root, ".veil").hidden = !view.paused;
  one(root, ".board").inert = one(root, ".side").inert = view.paused;

  all(root, ".keypad button").forEach((key, n) => {
    const left = view.remaining[n];
    setText(one(key, "small"), left ? `${left} left` : "done");
    key.classList.toggle("done", !left);
    key.ariaPressed = preferences.digit_first ? String(board.litDigit === n + 1) : null;
  });
  const button = (/** @type {string} */ command) => one(root, `[data-command=${command}]`);
  const switches = {
    ...view.candidates,
    notes: kind === "corner" || (kind === "centre" && view.candidates.shown),
    centre: kind === "centre",
    guess: kind === "guess",
    tint: kind === "tint",
    several: board.selection.isAdding,
    "digit-first": preferences.digit_first,
  };
  for (const [command, on] of Object.entries(switches)) button(command).ariaPressed = String(on);
  button("centre").hidden = view.candidates.shown;
  setText(one(button("hint"), "span"), scene?.depth === "look" ? "Why?" : isExplained ? "Hide" : "Hint");
  setText(button("restore"), view.checkpoints ? `Restore ${view.checkpoints}` : "Restore");
  const singles = view.level !== "easy";
  showAvailable(root, { undo: view.can_undo, redo: view.can_redo, restore: view.checkpoints > 0 });
  showAvailable(root, { single: singles, singles, "every-single": singles });

  const players = view.players.map((name, n) => make("li", { ariaCurrent: String(n === view.turn) }, name));
  one(root, ".players").replaceChildren(...players);
}

/** Scrolls a phone so that the board and the words are both in view. @param {HTMLElement} root */
export function showTogether(root) {
  const [board, words] = [".frame", ".speech"].map((part) => one(root, part).getBoundingClientRect());
  const RULER = 18;
  if (board.top < RULER || words.bottom > innerHeight)
    scrollBy(0, Math.min(board.top - RULER, words.bottom + 4 - innerHeight));
}
