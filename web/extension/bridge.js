// The coach's way into one tab. The Rust code calls these methods, and crates/coach describes them, as `Bridge`.

import { pictureOf, timeToNextPicture } from "./camera.js";
import { Messenger, TOP } from "./messenger.js";
import { pause, Trouble } from "./trouble.js";

/** @import {Call, Imitated, Input} from "./types.js" */

/** A click or a key that has not reached the page within this time is dropped, so that none can act late. */
const INPUT_LIFE_MS = 1000;
const STYLES = ["/shared/tell.css", "/overlay/overlay.css"];

/** @type {Promise<string> | undefined} */
let css;
const textOf = async (/** @type {string} */ file) => (await fetch(file)).text();

export class TabBridge {
  isStopped = false;
  /** Whether the browser has refused us the last picture that we asked for. */
  isUnseen = false;
  /** The frame that holds the board. @type {number | null} */
  #frameId = null;
  #tabId;
  #isInvited;
  messenger;

  /** @param {number} tabId @param {boolean} isInvited @param {() => void} onNewPage */
  constructor(tabId, isInvited, onNewPage) {
    this.#tabId = tabId;
    this.#isInvited = isInvited;
    this.messenger = new Messenger(tabId, onNewPage);
  }

  now() {
    return performance.now();
  }

  /** @param {number} ms */
  async sleep(ms) {
    if (ms > 0 && !this.isStopped) await pause(ms);
    if (this.isStopped) throw new Trouble("interrupted");
  }

  /** @param {string} json */
  async call(json) {
    /** @type {Call} */
    const { document, method, argument, setup } = JSON.parse(json);
    const frameId = document === "top" ? TOP : this.#frameId;
    if (frameId === null) throw new Trouble("busy");
    if (setup) {
      css ??= Promise.all(STYLES.map(textOf)).then((sheets) => sheets.join(""));
      await this.messenger.inject(frameId);
      const options = { ...setup, css: await css };
      // The press that stops this coach may also let it in. Its panel would swallow the keys meant for the next one.
      if (this.isStopped) throw new Trouble("interrupted");
      await this.messenger.send(frameId, { kind: "setup", options, isInvited: this.#isInvited });
    }
    return JSON.stringify((await this.messenger.send(frameId, { kind: "call", method, argument })) ?? null);
  }

  async enterFrame() {
    this.#frameId = await this.messenger.frameAt((await this.messenger.send(TOP, { kind: "findFrame" })) ?? -1);
    return this.#frameId !== null;
  }

  timeToNextScreenshot() {
    return timeToNextPicture();
  }

  async screenshot() {
    this.isUnseen = false;
    // The browser copies what is on the screen, which may still be from before we last scrolled or lifted a mark.
    await this.messenger.send(TOP, { kind: "awaitPaint" });
    return pictureOf(this.#tabId).catch((trouble) => {
      this.isUnseen = trouble.kind === "unseen";
      throw trouble;
    });
  }

  /** @param {string} json */
  async imitate(json) {
    /** @type {Input} */
    const input = JSON.parse(json);
    const expires = Date.now() + INPUT_LIFE_MS;
    /** @type {Imitated | null} */
    let done = await this.messenger.send(TOP, { kind: "imitate", input, expires });
    if (done?.inFrame) {
      if (this.#frameId === null) throw new Trouble("foreign_frame");
      done = await this.messenger.send(this.#frameId, { kind: "imitate", input: done.inFrame, expires });
    }
    if (done?.hasOpenedDialog) throw new Trouble("prompt");
  }

  awaitDialog() {
    return this.messenger.awaitDialog();
  }
}
