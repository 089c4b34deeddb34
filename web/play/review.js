// The review of a finished game: each place where the player stalled, with what was there to find.

import { request } from "./api.js";
import { Board } from "./board.js";
import { all, fromTemplate, make, one, setText } from "./dom.js";
import { showLesson } from "./lesson.js";
import { showTogether, speak } from "./panel.js";
import { Walk } from "./walk.js";
import { duration, kindOf, stallsOf } from "./words.js";

/** @import {Review} from "../shared/wire.js" */

/**
 * @param {string} id
 * @param {AbortSignal} signal Ends with the screen.
 */
export async function reviewScreen(id, signal) {
  /** @type {Review} */
  const review = await request("GET", `games/${id}/review`);
  const root = one(fromTemplate("review-screen"), ".review");
  const board = new Board(one(root, ".frame"));
  const walk = new Walk(root, board, draw);
  /** @type {Review["stalls"][0] | undefined} */
  let stall = review.stalls[0];

  function draw() {
    const { scene } = walk;
    board.draw({ ...review, digits: stall?.digits ?? review.digits, notes: scene?.candidates, flags: {}, scene });
    speak(root, stall ? { text: "", tone: "hint" } : { text: stallsOf(review), tone: "good" });
    walk.tell();
    all(root, ".places button").forEach((button, n) => {
      button.ariaPressed = String(review.stalls[n] === stall);
    });
    one(root, ".learn").hidden = !stall?.technique;
    Object.assign(one(root, ".learn a"), { href: `#/drill/${stall?.technique}`, text: `Practise: ${stall?.title}` });
  }

  for (const place of review.stalls) {
    const detail = `At ${duration(place.at_ms)}, for ${duration(place.took_ms)}${place.was_helped ? ", with help" : ""}`;
    const button = make("button", {}, make("strong", {}, place.title), make("small", {}, detail));
    button.addEventListener("click", () => {
      stall = place;
      walk.open(place.scenes);
      showTogether(root);
    });
    one(root, ".places").append(button);
  }
  setText(one(root, ".filled"), `${kindOf(review)}, ${duration(review.elapsed_ms)}`);
  one(root, ".places").hidden = !stall;
  one(root, ".to-game").setAttribute("href", `#/game/${id}`);
  one(root, ".learn button").addEventListener("click", () => stall?.technique && showLesson(stall.technique));
  document.addEventListener("preferences", draw, { signal });
  walk.open(stall?.scenes ?? []);
  return { root, focus: () => one(root, stall ? ".places button" : ".to-game").focus({ preventScroll: true }) };
}
