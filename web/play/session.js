// Sends the actions of one game to the server. A move counts once it is saved, and waits while the server is down.

import { CONFLICT, Failure, GONE, NO_ANSWER, request } from "./api.js";
import { alarm, channel, guardUnsaved, toast } from "./dom.js";

/** @import {Action, Answer, View} from "../shared/wire.js" */

/**
 * @typedef {Action | ((view: View) => Action | null)} Wanted A function is called with the board as it is when the
 * action's turn comes.
 */

const HEARTBEAT_MS = 3000;
const RETRY_MS = 500;
/** @type {Action} */
const TICK = { action: "tick" };

export class Session {
  #queue = Promise.resolve();
  /** We raise this number to drop the waiting moves, when the board that they were meant for has changed. */
  #epoch = 0;
  #heardAt = performance.now();
  #connected = true;
  #otherTabs;
  /** What has not been answered yet. @type {Wanted[]} */
  #waiting = [];

  /**
   * @param {string} id
   * @param {Answer} answer
   * @param {{answer: (answer: Answer, changed: boolean) => void, refusal: (message: string) => void, delay: () =>
   * void}} on
   * @param {AbortSignal} signal Ends with the screen.
   */
  constructor(id, answer, on, signal) {
    this.id = id;
    this.view = answer.view;
    this.on = on;
    this.signal = signal;
    this.#otherTabs = channel(`game ${id}`);

    const tick = () => document.hidden || this.#waiting.includes(TICK) || this.send(TICK);
    const leave = () => request("POST", `games/${id}`, { action: "leave" }).catch(() => {});
    const heartbeat = setInterval(tick, HEARTBEAT_MS);
    this.#otherTabs.addEventListener("message", tick);
    addEventListener("focus", tick, { signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : tick()), { signal });
    guardUnsaved(() => this.isDelayed);
    signal.addEventListener("abort", () => {
      clearInterval(heartbeat);
      this.#otherTabs.close();
      this.#queue.then(leave);
    });
  }

  /** The time played, counted on from the server's last answer. */
  get elapsedMs() {
    const running = this.#connected && !this.view.paused && !this.view.outcome;
    return this.view.elapsed_ms + (running ? performance.now() - this.#heardAt : 0);
  }

  /** Whether the player's moves are waiting for the server to come back. */
  get isDelayed() {
    return !this.#connected && this.#waiting.some((wanted) => wanted !== TICK);
  }

  /**
   * Sends an action after those before it, and tells whether it was carried out.
   * @param {Wanted} wanted
   */
  send(wanted) {
    const epoch = this.#epoch;
    this.#waiting.push(wanted);
    if (this.isDelayed) this.on.delay();
    const sent = this.#queue.then(async () => {
      const action = epoch === this.#epoch && (typeof wanted === "function" ? wanted(this.view) : wanted);
      const isDone = Boolean(action && (await this.#deliver(action)));
      this.#waiting.shift();
      return isDone;
    });
    this.#queue = sent.then(() => {});
    return sent;
  }

  /** @param {Action} action */
  async #deliver(action) {
    for (;;) {
      try {
        await this.#exchange(action);
        return true;
      } catch (failure) {
        if (!(failure instanceof Failure && failure.status === NO_ANSWER)) return this.#fail(failure).then(() => false);
        this.#connected = false;
        alarm(failure.message + (this.isDelayed ? " Your latest moves wait in this tab until then." : ""));
        if (action === TICK) return false;
        this.on.delay();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /** @param {Action} action */
  async #exchange(action) {
    /** @type {Answer} */
    const answer = await request("POST", `games/${this.id}`, { ...action, revision: this.view.revision });
    const changed = answer.view.revision !== this.view.revision;
    const wasPaused = this.view.paused;
    if (changed && action === TICK) {
      if (this.isDelayed) toast("This game has moved on elsewhere, so the moves that waited were not made.");
      this.#epoch++;
    }
    [this.view, this.#heardAt, this.#connected] = [answer.view, performance.now(), true];
    if (this.signal.aborted) return;
    alarm("");
    if (answer.problems.length) toast(answer.problems.join(" "));
    if (action !== TICK) this.#otherTabs.postMessage(null);
    this.on.answer(answer, changed || wasPaused !== this.view.paused);
  }

  /** @param {unknown} failure */
  async #fail(failure) {
    if (!(failure instanceof Failure)) return reportError(failure);
    if (this.signal.aborted) return;
    if (failure.status === GONE) {
      toast(failure);
      location.replace("#/");
    } else if (failure.status >= 500) {
      this.#connected = false;
      this.#epoch++;
      alarm(`No move can be made until it can be saved. ${failure.message}`);
    } else {
      if (failure.status === CONFLICT) await this.#exchange(TICK).catch(toast);
      this.on.refusal(failure.message);
    }
  }
}
