// The card that tells how a game has ended.

import { download, request } from "./api.js";
import { one, setText, toast } from "./dom.js";
import { duration, kindOf, stallsOf } from "./words.js";

/** @import {Review, View} from "../shared/wire.js" */

/** The buttons move when the card comes, so a tap that was meant for the game must not reach them. */
const DEAF_MS = 600;

/**
 * Draws the card, and tells whether it has just appeared.
 * @param {HTMLElement} root
 * @param {string} id
 * @param {View} view
 * @param {string | null} winFile
 */
export function drawEnding(root, id, view, winFile) {
  const ending = one(root, ".ending");
  const isNew = Boolean(ending.hidden && view.outcome);
  ending.hidden = !view.outcome;
  if (!view.outcome) return false;
  const by = view.turn === null ? "" : ` by ${view.players[view.turn]}`;
  const [title, text] = {
    won: ["Solved!", `${kindOf(view)}, in ${duration(view.elapsed_ms)}.${by && ` The last digit was placed${by}.`}`],
    revealed: ["The solution", "Undo takes you back to where you were."],
    lost: ["Game over", `A mistake in ${view.mistakes.join(", ")}${by} ended it after ${duration(view.elapsed_ms)}.`],
  }[view.outcome];
  setText(one(ending, "h2"), title);
  setText(one(ending, "p"), text);
  setText(one(ending, "[data-command=again]"), view.competition ? "Practise this puzzle" : "Play it again");
  one(ending, ".win-file").hidden = !winFile;
  setText(one(ending, ".win-file code"), winFile ?? "");
  one(ending, ".win-file button").onclick = () => download(`games/${id}/download/board`).catch(toast);
  if (isNew) arrive(root, id);
  return isNew;
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 */
async function arrive(root, id) {
  root.classList.add("deaf");
  setTimeout(() => root.classList.remove("deaf"), DEAF_MS);
  one(root, ".to-review").setAttribute("href", `#/review/${id}`);
  setText(one(root, ".stalls"), "");
  /** @type {Review | null} */
  const review = await request("GET", `games/${id}/review`).catch(() => null);
  if (review) setText(one(root, ".stalls"), stallsOf(review));
}
