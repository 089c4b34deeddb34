// The line to one game on the server. Nothing is drawn before the server has saved it.

import { Failure, request } from "./api.js";
import { alarm, toast } from "./dom.js";

/** @import {Action, Answer, View} from "./types.js" */

const HEARTBEAT_MS = 3000;
const [CONFLICT, GONE] = [409, 410];

export class Session {
  #queue = Promise.resolve();
  /** Goes up when the moves that wait were meant for a board that is no longer there. */
  #epoch = 0;
  #heardAt = performance.now();
  #connected = true;
  #otherTabs;

  /**
   * @param {string} id
   * @param {Answer} answer
   * @param {{answer: (answer: Answer, changed: boolean) => void, refusal: (message: string) => void}} on
   * @param {AbortSignal} signal Ends with the screen.
   */
  constructor(id, answer, on, signal) {
    this.id = id;
    this.view = answer.view;
    this.on = on;
    this.signal = signal;
    this.#otherTabs = new BroadcastChannel(`game ${id}`);

    const tick = () => document.hidden || this.send({ action: "tick" });
    const leave = () => request("POST", `games/${id}`, { action: "leave" }).catch(() => {});
    const heartbeat = setInterval(tick, HEARTBEAT_MS);
    this.#otherTabs.addEventListener("message", tick);
    addEventListener("focus", tick, { signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : tick()), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(heartbeat);
      this.#otherTabs.close();
      this.#queue.then(leave);
    });
  }

  /** The time played, counted on from the server's last word. */
  get elapsedMs() {
    const running = this.#connected && !this.view.paused && !this.view.outcome;
    return this.view.elapsed_ms + (running ? performance.now() - this.#heardAt : 0);
  }

  /**
   * Sends an action after those before it.
   * @param {Action | ((view: View) => Action | null)} wanted A function sees the board that it will act on.
   */
  send(wanted) {
    const epoch = this.#epoch;
    this.#queue = this.#queue.then(async () => {
      const action = epoch === this.#epoch && (typeof wanted === "function" ? wanted(this.view) : wanted);
      if (action) await this.#exchange(action).catch((failure) => this.#fail(failure));
    });
    return this.#queue;
  }

  /** @param {Action} action */
  async #exchange(action) {
    /** @type {Answer} */
    const answer = await request("POST", `games/${this.id}`, { ...action, revision: this.view.revision });
    const changed = answer.view.revision !== this.view.revision;
    if (changed && action.action === "tick") this.#epoch++;
    [this.view, this.#heardAt, this.#connected] = [answer.view, performance.now(), true];
    if (this.signal.aborted) return;
    alarm("");
    if (answer.problems.length) toast(answer.problems.join(" "));
    if (action.action !== "tick") this.#otherTabs.postMessage(null);
    this.on.answer(answer, changed);
  }

  /** @param {unknown} failure */
  async #fail(failure) {
    if (!(failure instanceof Failure)) return reportError(failure);
    if (this.signal.aborted) return;
    if (failure.status === GONE) {
      toast(failure);
      location.replace("#/");
    } else if (failure.status === 0 || failure.status >= 500) {
      this.#connected = false;
      this.#epoch++;
      alarm(failure.status ? `No move can be made until it can be saved. ${failure.message}` : failure.message);
    } else {
      if (failure.status === CONFLICT) await this.#exchange({ action: "tick" }).catch(toast);
      this.on.refusal(failure.message);
    }
  }
}
