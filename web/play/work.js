// The card that shows a long request's progress, and lets the player stop it.

import { one } from "./dom.js";
import { duration } from "./words.js";

/** A request that is answered sooner shows no card. One that reports its progress is known to be long. */
const [SILENT_MS, REPORTING_MS] = [4000, 600];

/** @type {Set<Work>} */
const underWay = new Set();

/** One request, from the first try until its answer. */
export class Work {
  #stopper = new AbortController();
  #timer = setTimeout(() => this.#show(), SILENT_MS);
  start = performance.now();
  signal = this.#stopper.signal;
  isShown = false;
  /** How far the puzzle's solving has come, once the server has said. @type {number | null} */
  percent = null;

  constructor() {
    underWay.add(this);
  }

  /** @param {number} percent */
  report(percent) {
    this.percent = percent;
    if (performance.now() - this.start > REPORTING_MS) this.#show();
  }

  stop() {
    this.#stopper.abort();
  }

  end() {
    clearTimeout(this.#timer);
    underWay.delete(this);
    if (this.isShown) draw();
  }

  #show() {
    this.isShown = true;
    draw();
  }
}

function draw() {
  const [card, shown] = [one(document, "#working"), [...underWay].find((work) => work.isShown)];
  const percent = shown?.percent ?? null;
  card.hidden = !shown;
  card.dataset.solving = String(percent !== null);
  if (shown) one(card, "small").textContent = `About ${percent}% after ${duration(performance.now() - shown.start)}`;
  if (percent === null) one(card, "progress").removeAttribute("value");
  else one(card, "progress").setAttribute("value", String(percent));
}

one(document, "#working button").addEventListener("click", () => {
  for (const work of underWay) if (work.isShown) work.stop();
});
// Leaving a screen stops the solving that it asked for. It does not stop a move, which must still reach the server.
addEventListener("hashchange", () => {
  for (const work of underWay) if (work.percent !== null) work.stop();
});
