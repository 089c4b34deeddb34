// The camera's screen: reads a puzzle on paper as it is being solved, and draws hints and mistakes on the picture of it.

import { Brush } from "../shared/brush.js";
import { CELL, drawPointer, drawScene, plainSurface } from "../shared/draw.js";
import { nextRung } from "../shared/ladder.js";
import { openGame, request } from "./api.js";
import { showAvailable } from "./controls.js";
import { around, fromTemplate, one, setText, toast } from "./dom.js";
import { newDraftId } from "./draft.js";
import { HandsFree } from "./hands-free.js";
import { connectMenu } from "./menu.js";
import { SpeechBox } from "./speech.js";
import { Viewfinder } from "./viewfinder.js";
import { capital } from "./words.js";

/** @import {GuideRequest, PaperBoard, Scene, Sight} from "../shared/wire.js" */
/** @import {Speech} from "./speech.js" */

/** The rest between two readings, which spares the battery once the board is known. */
const [SEARCHING_REST_MS, WATCHING_REST_MS] = [30, 250];
/** A board that is out of sight for longer than this may have changed, so no hint is given from it. */
const MEMORY_MS = 20_000;
const BLUR_MS = 2000;
const NO_CAMERA = {
  title: "The camera is not available",
  text: "Allow this page to use it, and close other apps that have it open. Or take a photo, under More.",
  tone: "warning",
};

/** @param {AbortSignal} signal Ends with the screen. */
export const cameraScreen = (signal) => new CameraScreen(signal);

class CameraScreen {
  root = one(fromTemplate("camera-screen"), ".paper");
  viewfinder = new Viewfinder(this.root);
  #layers = ["hint-layer", "marks", "pointer-layer"].map(
    (name) => /** @type {SVGElement} */ (one(this.root, `.${name}`)),
  );
  box = new SpeechBox(
    this.root,
    { point: (name) => this.#point(name) },
    { ask: (it) => this.ask(it), offersClose: true },
  );
  /** The board as it was last seen, and when that was. @type {PaperBoard | null} */
  #board = null;
  #seenAt = -Infinity;
  /** @type {Sight | null} */
  #sight = null;
  /** What the player has asked about this board, and the scene that it has led to. @type {GuideRequest[]} */
  #requests = [];
  /** @type {Scene | null} */
  #scene = null;
  #queue = Promise.resolve();
  /** What went wrong last. @type {Speech | null} */
  #trouble = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const spoken = {
      hint: () => this.ask(() => (this.#scene?.depth === "look" ? [] : [{ ask: "close" }, { ask: "hint" }]), true),
      why: () => this.ask(() => this.#requestsForWhy(), true),
      check: () => this.ask({ ask: "check" }, true),
      next: () => this.ask({ ask: "next" }, true),
      // The digit is written with the pencil, so saying it asks whether it is right.
      place: (/** @type {string} */ cell, /** @type {number} */ digit) => this.ask({ ask: "why-not", cell, digit }),
    };
    this.handsFree = new HandsFree(this.root, spoken, signal);
    /** @type {Record<string, () => unknown>} */
    const commands = {
      ...this.handsFree.commands(),
      ladder: () => this.ask(() => [{ ask: this.#rung.ask }]),
      check: spoken.check,
      play: () => this.#play(),
    };
    this.root.addEventListener("click", (event) =>
      commands[around(event, "[data-command]")?.dataset.command ?? ""]?.(),
    );
    connectMenu(this.root, () => this.focus());
    this.#draw();
    this.#runWhileShown(signal);
  }

  focus() {
    one(this.root, "[data-command=ladder]").focus();
  }

  /** On paper the player makes the move, so the ladder ends by going on to the next step. @returns {{label: string, ask: "nudge" | "hint"}} */
  get #rung() {
    const { label, ask } = nextRung(this.#scene);
    return ask === "move" ? { label: "Go on", ask: "hint" } : { label, ask };
  }

  /** @returns {GuideRequest[]} */
  #requestsForWhy() {
    const depth = this.#scene?.depth;
    return depth === "why" ? [] : Array(depth === "look" ? 1 : 2).fill({ ask: "hint" });
  }

  /**
   * @param {GuideRequest | (() => GuideRequest[])} wanted A function is called when its turn comes.
   * @param {boolean} [repeats] Whether to say the answer again if it is the same as before.
   */
  ask(wanted, repeats = false) {
    this.#queue = this.#queue.then(async () => {
      const board = this.#board;
      if (!board) return this.handsFree.say("The puzzle has not been read yet.", true);
      const requests = [...this.#requests, ...(typeof wanted === "function" ? wanted() : [wanted])];
      try {
        /** @type {Scene | null} */
        const scene = await request("POST", "paper", { position: board.position, requests });
        if (!isSame(this.#board, board)) return;
        [this.#requests, this.#scene, this.#trouble] = [scene ? requests : [], scene, null];
      } catch (failure) {
        this.#trouble = { text: failure instanceof Error ? failure.message : String(failure), tone: "warning" };
      }
      this.#draw(repeats);
    });
  }

  #play() {
    if (this.#board) openGame("games", { position: this.#board.position, resume: true }).catch(toast);
  }

  /** The camera also stops while another tab or app is in front. @param {AbortSignal} signal */
  #runWhileShown(signal) {
    let running = new AbortController();
    const restart = () => {
      running.abort();
      running = new AbortController();
      if (!signal.aborted && !document.hidden) this.#watch(running.signal);
    };
    document.addEventListener("visibilitychange", restart, { signal });
    signal.addEventListener("abort", restart);
    restart();
  }

  /** @param {AbortSignal} signal */
  async #watch(signal) {
    const film = `camera/${newDraftId()}`;
    await this.viewfinder.start(signal).catch(() => {});
    let isFilming = false;
    while (!signal.aborted && this.viewfinder.isLive) {
      const frame = await this.viewfinder.take();
      isFilming = true;
      /** @type {Sight | null} */
      const sight = frame && (await request("POST", film, frame).catch(toast));
      if (sight && !signal.aborted) this.#see(sight);
      await new Promise((resolve) => setTimeout(resolve, sight?.advice ? SEARCHING_REST_MS : WATCHING_REST_MS));
    }
    if (isFilming) request("DELETE", film).catch(() => {});
    if (signal.aborted) return;
    [this.#board, this.#scene, this.#trouble] = [null, null, NO_CAMERA];
    this.#draw();
  }

  /** @param {Sight} sight */
  #see(sight) {
    // One blurred frame is no reason to take away a drawing that still follows the page.
    if (!sight.board && this.viewfinder.isFollowing && performance.now() - this.#seenAt < BLUR_MS) return;
    const isRemembered = performance.now() - this.#seenAt < MEMORY_MS;
    const board = sight.board ?? (isRemembered ? this.#board : null);
    if (sight.board) this.#seenAt = performance.now();
    if (!isSame(board, this.#board)) [this.#requests, this.#scene, this.#trouble] = [[], null, null];
    if (this.#trouble === NO_CAMERA) this.#trouble = null;
    [this.#board, this.#sight] = [board, sight];
    this.viewfinder.found(sight.corners);
    this.#draw();
  }

  /** @param {string | null} name */
  #point(name) {
    if (this.#board) drawPointer(this.#layers[2], plainSurface(this.#board.look, false), name);
  }

  #draw(repeats = false) {
    const [board, sight] = [this.#board, this.#sight];
    const found = board?.look.name ?? (sight?.corners ? `${Math.floor(100 * sight.clear)}% read` : "");
    setText(one(this.root, ".filled"), found && capital(found));
    setText(one(this.root, "[data-command=ladder] span"), this.#rung.label);
    showAvailable(this.root, { ladder: Boolean(board), check: Boolean(board), play: Boolean(board) });
    this.root.dataset.digits = board?.position.digits ?? "";
    this.#drawSheet();
    const speech = this.#trouble ?? (this.#scene?.text ? null : this.#report());
    this.box.say(speech, this.#scene);
    // Advice changes with every shake of the hand, so it is only shown.
    this.handsFree.say(speech?.tone === "idle" ? "" : this.box.teller.spoken, repeats);
  }

  /** Hints are drawn only on a grid that the latest frame has shown to be this board. */
  #drawSheet() {
    const [[hints, marks], board] = [this.#layers, this.#sight?.board && this.#board];
    this.viewfinder.sheet.classList.toggle("read", Boolean(board));
    if (!board) return;
    const surface = plainSurface(board.look, false, board.position.cages);
    for (const layer of this.#layers)
      layer.setAttribute("viewBox", `0 0 ${board.look.size * CELL} ${board.look.size * CELL}`);
    drawScene(hints, surface, this.#scene);
    const brush = new Brush(surface);
    for (const cell of board.unsure) brush.frame([brush.indexOf(cell)], 0.06, brush.line(brush.ink.extra, 0.05, true));
    for (const cell of board.mistakes) {
      const { x, y } = Brush.middleOf(surface.boxes[brush.indexOf(cell)]);
      brush.add("circle", { cx: x, cy: y, r: 0.55 * CELL, ...brush.line(brush.ink.ban, 0.09) });
    }
    marks.replaceChildren(brush.drawn);
  }

  /** What is said while no hint is open. @returns {Speech} */
  #report() {
    const [board, advice] = [this.#board, this.#sight?.advice];
    if (!board) return { text: advice ?? (this.#sight ? "" : "Starting the camera…"), tone: "idle" };
    const { mistakes, unsure, symbols, position } = board;
    if (mistakes.length) {
      const title = mistakes.length === 1 ? "A mistake" : `${mistakes.length} mistakes`;
      return { title, text: `Look again at ${mistakes.join(", ")}.`, tone: "warning" };
    }
    if (!position.digits.includes(".")) return { title: "Solved", text: "Every digit is right.", tone: "good" };
    const text = [
      unsure.length ? `Not sure what is in ${unsure.join(", ")}.` : "No mistake so far. Ask for a hint at any time.",
      advice,
      symbols && `${capital(symbols)}.`,
    ];
    return { text: text.filter(Boolean).join(" "), tone: "idle" };
  }
}

/** @param {PaperBoard | null} one @param {PaperBoard | null} other */
const isSame = (one, other) => JSON.stringify(one?.position) === JSON.stringify(other?.position);
