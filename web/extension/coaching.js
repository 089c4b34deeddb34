// One run of the coach in one tab. It does for the extension what the `coach` command does: it starts the Rust code,
// keeps what the player learns, and opens the play page.

import { Unstored, withFiles } from "../app/files.js";
import load, { coach } from "../app/reader.js";
import { TabBridge } from "./bridge.js";
import { TOP } from "./messenger.js";
import { pause } from "./trouble.js";

/**
 * @typedef {object} Start
 * @property {boolean} isInvited Whether the player has pressed the button, as opposed to having chosen "always".
 * @property {unknown} bookmark The place that the last coach in this tab had reached, if the browser has ended it.
 */

/** A coach that has started by itself looks for a board this long, and after that only when the player clicks. */
const SEARCH_MS = 15_000;
/** How often a page must refuse us, and how far apart, before we believe that it is barred. */
const REFUSALS = { count: 15, ms: 100 };
const TITLES = {
  on: "Stop the Sudoku coach",
  off: "Start the Sudoku coach",
  barred: "The browser lets no extension work on this page",
  broken: "The Sudoku coach hit a fault of its own. Your game is untouched: try again in a minute",
};
const BADGES = { on: "on", off: "", barred: "!", broken: "!" };

/** @type {Promise<unknown> | undefined} */
let loading;
/** A panic in the Rust code is thrown outside of any call, and leaves every coach unable to go on. */
const panic = new Promise((_, reject) => {
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && reject(error));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && reject(reason));
});

export class Coaching {
  #hasSeenBoard = false;
  /** Whether the tab has left the page that was coached, and we have not got into the next one. */
  #isPageLost = false;
  #tabId;
  #isInvited;
  #bridge;
  /** Resolves once the coach has left the page. */
  ended;

  /** @param {number} tabId @param {Start} start */
  constructor(tabId, { isInvited, bookmark }) {
    this.#tabId = tabId;
    this.#isInvited = isInvited;
    // The browser resets the button whenever the tab loads a page.
    this.#bridge = new TabBridge(tabId, isInvited, () => {
      this.#isPageLost = false;
      this.#showButton("on");
    });
    this.ended = this.#run(bookmark).then((state) => this.#showButton(state));
  }

  stop() {
    this.#bridge.isStopped = true;
    this.#bridge.messenger.tell(TOP, { kind: "call", method: "endWait", argument: null });
    return this.ended;
  }

  losePage() {
    this.#isPageLost = true;
    this.#bridge.messenger.abandon();
  }

  /** Whether a press of the toolbar button is meant to start the coach properly, and not to stop it. */
  isWaitingForPress() {
    const lacksRights = this.#bridge.isUnseen || this.#isPageLost;
    return this.#bridge.isStopped || lacksRights || !(this.#isInvited || this.#hasSeenBoard);
  }

  /** @param {unknown} bookmark @returns {Promise<keyof typeof TITLES>} */
  async #run(bookmark) {
    const { messenger } = this.#bridge;
    loading ??= load();
    if (await this.#isBarred()) return "barred";
    let hasGivenUp = false;
    try {
      const [{ panel }] = await Promise.all([chrome.storage.local.get("panel"), loading]);
      const start = { panel, bookmark, search_ms: this.#isInvited ? null : SEARCH_MS };
      hasGivenUp = await Promise.race([panic, coach(this.#bridge, this, JSON.stringify(start))]);
      return "off";
    } catch (fault) {
      console.error(fault);
      return "broken";
    } finally {
      messenger.tell(undefined, { kind: "leave", returnsAtClick: hasGivenUp });
    }
  }

  /** Tries to get into the page. Chrome may tell us of a press before the page has heard of the rights that it gives. */
  async #isBarred() {
    for (let refusals = 0; refusals < REFUSALS.count; refusals++) {
      const isRefused = await this.#bridge.messenger.inject(TOP).catch((trouble) => trouble.kind === "closed");
      if (!isRefused) return false;
      await pause(REFUSALS.ms);
    }
    return true;
  }

  /** @param {keyof typeof TITLES} state */
  #showButton(state) {
    const tabId = this.#tabId;
    // The tab may have been closed.
    chrome.action.setTitle({ tabId, title: TITLES[state] }).catch(() => {});
    chrome.action.setBadgeText({ tabId, text: BADGES[state] }).catch(() => {});
  }

  // The Rust code calls the methods from here on.

  seeBoard() {
    this.#hasSeenBoard = true;
  }

  /** @param {string} json */
  rememberPanel(json) {
    chrome.storage.local.set({ panel: JSON.parse(json) });
  }

  /** Changes the stored games or progress. @param {() => string | undefined} change It may name a screen to open. */
  async store(change) {
    try {
      const screen = await withFiles(change);
      if (screen) await chrome.tabs.create({ url: `/index.html${screen}` });
    } catch (failure) {
      const cause = failure instanceof Unstored || typeof failure === "string" ? failure : "The extension hit a fault.";
      const status = `That was not saved. ${cause instanceof Error ? cause.message : cause}`;
      this.#bridge.messenger.tell(TOP, { kind: "call", method: "adjust", argument: { status } });
    }
  }
}
