// The person's commands, from when they are given until the coach has got them.

/** @import {GuideRequest} from "../shared/wire.js" */
/** @import {PanelSettings} from "./panel.js" */

/** @typedef {string | GuideRequest | {remember: PanelSettings}} Command */

export class CommandQueue {
  /** @type {Command[]} */
  #waiting = [];
  /** The command that was taken last, until we know that the coach has got it. @type {Command | undefined} */
  #inTransit;

  /** @param {Command} command */
  add(command) {
    this.#waiting.push(command);
  }

  isEmpty() {
    return this.#waiting.length === 0;
  }

  /** @param {(command: Command) => boolean} test */
  some(test) {
    return this.#waiting.some(test);
  }

  /** Gives one command at a time, so that Escape can still cancel the rest. */
  take() {
    this.#inTransit = this.#waiting.shift();
    return this.#inTransit;
  }

  confirmReceipt() {
    this.#inTransit = undefined;
  }

  /** Puts back the command that a coach was cut off before getting. */
  takeBack() {
    if (this.#inTransit) this.#waiting.unshift(this.#inTransit);
    this.#inTransit = undefined;
  }

  /** Drops what the person has asked for. The panel's settings are still to be remembered. */
  cancel() {
    this.#waiting = this.#waiting.filter((queued) => typeof queued === "object" && "remember" in queued);
    this.#inTransit = undefined;
  }
}
