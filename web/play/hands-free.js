// Hints that are said aloud, and commands that are spoken, for a player who holds a pencil.

import { nameAt } from "../shared/symbols.js";
import { showSwitches } from "./controls.js";
import { all, one, toast } from "./dom.js";
import { adopt, preferences, save } from "./preferences.js";
import { canListen, listen, localVoice, speak } from "./voice.js";

/**
 * @typedef {Record<"hint" | "why" | "check" | "next", () => unknown>} Questions
 * @typedef {Questions & {place: (cell: string, digit: number) => unknown}} SpokenCommands
 */

/** The numbers from 1, each with the words that a recogniser may write for it. */
const NUMBERS = [
  ...["one won", "two to too", "three", "four for", "five", "six", "seven", "eight ate", "nine"],
  ...["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"],
].map((words, index) => [String(index + 1), ...words.split(" ")]);

/**
 * Carries out a command. It must be all that was said, so that talk in the room makes no move.
 * @param {string} transcript
 * @param {SpokenCommands} commands
 */
function obey(transcript, commands) {
  const said = transcript
    .toLowerCase()
    .replace(/\W+/g, " ")
    .replace(/\bplease\b/, "")
    .trim();
  const place = /^(?:row|roe) (\w+) column (\w+) is (?:an? )?(\w+)$/.exec(said);
  const [row, column, digit] = (place?.slice(1) ?? []).map((word) => NUMBERS.findIndex((it) => it.includes(word)) + 1);
  if (row && column && digit) commands.place(nameAt(row - 1, column - 1), digit);
  else if (said === "hint" || said === "why" || said === "check" || said === "next") commands[said]();
}

export class HandsFree {
  /** Ends the listening, while that goes on. @type {AbortController | null} */
  #listening = null;
  #lastSaid = "";

  /**
   * @param {HTMLElement} root
   * @param {SpokenCommands} spoken
   * @param {AbortSignal} signal Ends with the screen.
   */
  constructor(root, spoken, signal) {
    this.root = root;
    this.spoken = spoken;
    this.mayListen = false;
    // A browser may learn of its voices only after the page has loaded.
    globalThis.speechSynthesis?.addEventListener("voiceschanged", () => this.#draw(), { signal });
    document.addEventListener("preferences", () => this.#draw(), { signal });
    document.addEventListener("visibilitychange", () => this.#listening?.abort(), { signal });
    one(root, "[data-opens=more]").addEventListener("click", async () => {
      this.mayListen = await canListen();
      this.#draw();
    });
    signal.addEventListener("abort", () => {
      this.#listening?.abort();
      if (preferences.aloud) speak("");
    });
    this.#draw();
  }

  commands() {
    return { aloud: () => this.#toggleAloud(), listen: () => this.#toggleListening() };
  }

  /**
   * Says what the screen now shows, if the player wants that and it is new.
   * @param {string} text
   * @param {boolean} [repeats] Whether to say it even if it is not new.
   */
  say(text, repeats = false) {
    const isNew = text !== this.#lastSaid;
    this.#lastSaid = text;
    if ((isNew || repeats) && (preferences.aloud || this.#listening)) speak(text);
  }

  #toggleAloud() {
    save({ aloud: !preferences.aloud });
    adopt();
    speak(preferences.aloud ? this.#lastSaid || "Hints will be said aloud." : "");
  }

  /** The microphone is never on unless it was asked for on this very screen. */
  async #toggleListening() {
    if (this.#listening) return this.#listening.abort();
    if (!(await canListen()))
      return toast("This browser cannot recognise speech without a server, so it does not listen.");
    const listening = new AbortController();
    this.#listening = listening;
    this.#draw();
    toast("Listening. Say “hint”, “why”, “next”, “check”, or “row 3 column 5 is 7”.");
    await listen((words) => obey(words, this.spoken), listening.signal).catch(toast);
    listening.abort();
    this.#listening = null;
    this.#draw();
  }

  #draw() {
    const offered = { aloud: Boolean(localVoice()), listen: this.mayListen };
    for (const [command, isOffered] of Object.entries(offered)) {
      for (const button of all(this.root, `#more [data-command=${command}]`)) {
        /** @type {HTMLElement} */ (button.closest(".item") ?? button).hidden = !isOffered;
      }
    }
    one(this.root, ".hands-free").hidden = !(offered.aloud || offered.listen);
    showSwitches(this.root, { aloud: preferences.aloud, listen: Boolean(this.#listening) });
    this.root.classList.toggle("listening", Boolean(this.#listening));
  }
}
