// The coach's side of a site's page. The coach calls the public methods of `Agent`, one at a time.
// ../build.rs joins this module and all that it imports into the one script that the coach injects.

import { keyName } from "../shared/keyboard.js";
import { Anchor } from "./anchor.js";
import { Clutter } from "./clutter.js";
import { CommandQueue } from "./commands.js";
import { Controls } from "./controls.js";
import {
  areaOf,
  centreOf,
  elementAt,
  everyElement,
  focusedElement,
  isOnTop,
  isShown,
  isWithin,
  OVERLAY_ID,
  takesText,
  viewportArea,
} from "./dom.js";
import { commandNamed } from "./face.js";
import { Guard, isPersons, POINTER_EVENTS, swallow } from "./guard.js";
import { digitOfKey, Labels } from "./labels.js";
import { Overlay } from "./overlay.js";
import { DigitQuestion } from "./question.js";
import { boardOutOfView, Scrolling, viewOf } from "./scrolling.js";

/** @import {GuideRequest} from "../shared/wire.js" */
/** @import {Command} from "./commands.js" */
/** @import {Area, Site, Spot} from "./dom.js" */
/** @import {CoachScene, Offer} from "./face.js" */
/** @import {PanelSettings} from "./panel.js" */

/**
 * @typedef {object} AgentOptions
 * @property {Record<string, Site>} sites
 * @property {PanelSettings | null} panel Without it there is no panel, and no key of the coach's.
 * @property {string} css
 * @property {Offer[]} [offers] What the program around the coach adds to the panel's menu.
 * @property {boolean} [mayScrollToSearch] Whether the page may be scrolled in search of a board. By default it may.
 */

/** @type {Record<string, string>} */
const COMMAND_KEYS = {
  h: "hint",
  H: "move",
  s: "single",
  S: "singles",
  i: "nudge",
  y: "why-not",
  e: "cell",
  ",": "back",
  ".": "next",
};
/** How often a wait looks for changes that no event tells of: soon after an input, and once the person is thinking. */
const TICKS_MS = { lively: 170, quiet: 750 };
const LIVELY_MS = 2000;
/** After this long without a call we assume that the program was killed, and remove ourselves from the page. */
const ORPHANED_MS = 20_000;

/**
 * Rust sends a variant as its name, or as `{name: value}`.
 * @param {string | object} variant
 * @returns {[string, any]}
 */
const variantOf = (variant) => (typeof variant === "string" ? [variant, null] : Object.entries(variant)[0]);

/** @param {Command} command */
const opensOrClosesWhyNot = (command) =>
  typeof command === "string" ? command === "clear" : "ask" in command && command.ask === "why-not";

export class Agent {
  #ended = new AbortController();
  #observer = new MutationObserver((records) => this.#onChange(records));
  #lastCall = performance.now();
  /** @type {Anchor | null} */
  #anchor = null;
  #commands = new CommandQueue();
  #wake = () => {};
  #waitEnd = 0;
  #lastInput = -Infinity;
  #isRoused = false;
  #changes = 0;
  #inputs = 0;
  #escaped = false;
  #question = new DigitQuestion(
    (command) => this.#send(command),
    (clicked) => digitOfKey(clicked, this.#board()),
  );
  /** How many inputs there had been by the last frame, and by the last picture. */
  #shown = { drawn: 0, pictured: 0 };
  /** @type {Spot | null} */
  #lastClick = null;
  /** @type {Spot | null} */
  #pointer = null;
  /** The place that the coach has reached, as it last sent it. @type {unknown} */
  #bookmark = null;
  /** How often the coach has been replaced. */
  #handovers = 0;
  /** @type {Element | undefined} */
  #toggle;
  #guard = new Guard();
  #labels = new Labels();
  #scrolling = new Scrolling();
  #clutter = new Clutter();
  #mayScrollToSearch;
  #controls;
  #overlay;
  #isCoach;

  /** @param {AgentOptions} options */
  constructor({ sites, panel, css, offers = [], mayScrollToSearch = true }) {
    this.#mayScrollToSearch = mayScrollToSearch;
    this.#controls = new Controls(sites);
    this.#isCoach = Boolean(panel);
    const send = (/** @type {string | GuideRequest} */ command) => this.#send(command);
    const remember = (/** @type {PanelSettings} */ settings) => this.#commands.add({ remember: settings });
    this.#overlay = panel && window === top ? new Overlay({ css, send, offers, settings: panel, remember }) : null;
    this.#observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    const { signal } = this.#ended;
    /** @param {string[]} types @param {(event: any) => void} listener */
    const on = (types, listener) => {
      for (const type of types) addEventListener(type, listener, { capture: true, passive: false, signal });
    };
    on(["keydown", "keypress", "keyup"], (event) => this.#onKey(event));
    on(POINTER_EVENTS, (event) => event.target === this.#overlay?.host || this.#onPointer(event));
    on(["wheel", "touchmove"], () => this.#guard.isUp() || this.#scrolling.release());
    // A browser opens a picture that is dropped on a page which does not expect it, and the game would be gone.
    on(["drop"], (event) => this.#guard.isUp() && !takesText(event.target) && event.preventDefault());
    on(["input"], () => this.#onInput());
    on(["scroll", "resize", "transitionend", "animationend", "visibilitychange"], () => this.#onChange([]));
    on(["message"], (event) => event.data === OVERLAY_ID && this.#rouse());
    const watchdog = setInterval(() => performance.now() - this.#lastCall > ORPHANED_MS && this.leave(), 2000);
    signal.addEventListener("abort", () => clearInterval(watchdog));
  }

  /**
   * Calls a method, and gives a list that holds its result. An agent that has left gives null.
   * @param {string} method
   * @param {any} argument
   */
  async call(method, argument) {
    if (this.#ended.signal.aborted) return null;
    this.#lastCall = performance.now();
    this.#commands.confirmReceipt();
    return [(await this[/** @type {"look"} */ (method)](argument)) ?? null];
  }

  /** Gets ready for a new coach, since the last one has been cut off, and gives the place that it had reached. */
  handOver() {
    this.#handovers++;
    this.#commands.takeBack();
    return this.#bookmark;
  }

  leave() {
    this.#ended.abort();
    this.#observer.disconnect();
    this.#clutter.restore();
    this.#clutter.makeTextPlain(false, null);
    this.#scrolling.release();
    this.#overlay?.remove();
  }

  #board() {
    return this.#anchor?.element.isConnected && isShown(this.#anchor.element) ? this.#anchor : null;
  }

  #follow() {
    this.#overlay?.setTyping(this.#guard.isUp());
    this.#overlay?.follow(this.#board()?.area() ?? null);
  }

  /** Ends the current `wait`. The program waits only in the top page, so an agent in a frame wakes the one there. */
  #rouse() {
    this.#isRoused = true;
    this.#wake();
    if (window !== top && this.#isCoach) top?.postMessage(OVERLAY_ID, "*");
  }

  /** @param {string | GuideRequest} command */
  #send(command) {
    // The digit may be typed before the program has heard of the question.
    if (opensOrClosesWhyNot(command)) this.#question.setOpen(command !== "clear");
    this.#overlay?.setThinking();
    if (command === "clear") {
      this.#commands.cancel();
      this.#escaped = true;
    } else if (!this.#guard.isUp()) this.#reveal();
    if (this.#isCoach) this.#commands.add(command);
    this.#rouse();
  }

  /** @param {MutationRecord[]} records */
  #onChange(records) {
    this.#changes++;
    const anchor = this.#anchor;
    if (!anchor) return;
    anchor.neighbours = null;
    this.#follow();
    if (!records.some((record) => anchor.element.contains(record.target))) return;
    anchor.mutations++;
    this.#rouse();
  }

  #onInput() {
    this.#inputs++;
    this.#lastInput = performance.now();
    // The page draws in its next frame.
    requestAnimationFrame(() => Object.assign(this.#shown, { drawn: this.#inputs }));
    setTimeout(() => this.#rouse(), 25);
  }

  /** @param {Event} event */
  #onPointer(event) {
    const isTheirs = event instanceof PointerEvent && isPersons(event);
    const share = isTheirs ? this.#shareOf({ x: event.clientX, y: event.clientY }) : null;
    // A click event has lost our mark, so it could be ours.
    if (isTheirs && event.type.startsWith("pointer")) {
      this.#pointer = share;
      this.#overlay?.pointAt(share);
    }
    const isTypedIn = () => {
      const target = event.composedPath()[0];
      return takesText(target) && !target.matches("select, input[type=number]");
    };
    if (this.#question.takesClick(event, share, () => Boolean(this.#controls.site()) || isTypedIn())) return;
    if (!this.#guard.admits(event) || !(event instanceof PointerEvent) || !/down|up/.test(event.type)) return;
    if (event.type === "pointerdown") this.#lastClick = share ?? this.#lastClick;
    this.#onInput();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (["Shift", "Control", "Alt", "Meta", "CapsLock"].includes(event.key)) {
      // Some pages write notes while one of these is held.
      if (event.type === "keydown" && this.#guard.isUp()) swallow(event);
      return;
    }
    if (this.#isOtherField(event.composedPath()[0])) return;
    const command = event.key === "Escape" ? "clear" : this.#isCoach && COMMAND_KEYS[keyName(event)];
    if (command && isPersons(event) && !(event.ctrlKey || event.metaKey || event.altKey)) {
      swallow(event);
      if (event.type !== "keydown" || event.repeat) return;
      if (this.#overlay && (command === "back" || command === "next")) this.#overlay.turn(command);
      else this.#send(commandNamed(command));
    } else if (!this.#question.takesKey(event) && this.#guard.admits(event) && event.type === "keydown") {
      // The selection is no longer where it was clicked.
      if (event.key.startsWith("Arrow") && isPersons(event)) this.#lastClick = null;
      this.#onInput();
    }
  }

  /** A text field that is no cell of the board. @param {EventTarget | null} target */
  #isOtherField(target) {
    return takesText(target) && isShown(target) && !this.#shareOf(centreOf(areaOf(target)));
  }

  /** Where on the board a point lies, as shares of its size. @param {Spot} spot */
  #shareOf({ x, y }) {
    const board = this.#board()?.area();
    const share = board && { x: (x - board.left) / board.width, y: (y - board.top) / board.height };
    return share && Math.min(share.x, share.y) >= 0 && Math.max(share.x, share.y) <= 1 ? share : null;
  }

  /** Returns a text that changes whenever the board may have changed. */
  stamp() {
    const board = this.#board();
    const states = ["won", "lost", "paused"].map((part) => this.#controls.shown(part).length);
    if (!board) return [states, this.#changes, this.#inputs].join();
    const inView = isWithin(board.area(), viewportArea());
    return [states, board.shape(), inView, board.layers(), board.fingerprint(this.#inputs)].join();
  }

  /** The state of the page, as the coach's `PageState` describes it, and the canvas as a PNG in base 64.
   * @param {{canvas: boolean, typing: boolean, guard_ms: number}} wanted */
  async look({ canvas, typing, guard_ms }) {
    this.#overlay?.setLooking(true);
    if (canvas) await this.#awaitDrawing();
    const [board, controls, focus] = [this.#board(), this.#controls, focusedElement()];
    const isFrame = focus instanceof HTMLIFrameElement && focus !== board?.element;
    // We take the focus away from another frame or field, because our keys would go there.
    if (guard_ms && (isFrame || this.#isOtherField(focus))) /** @type {HTMLElement} */ (focus).blur();
    if (typing && board && (!this.#guard.isUp() || this.#toggle?.isConnected === false))
      this.#toggle = controls.notes();
    const frame = /** @type {HTMLElement | null} */ (this.frame());
    if (guard_ms && frame !== focus) frame?.focus({ preventScroll: true });
    if (guard_ms) this.#guard.raise(guard_ms);
    if (typing) this.#clutter.makeTextPlain(true, board);
    this.#follow();
    const site = controls.site();
    const viewport = board ? viewOf(board) : viewportArea();
    const isCell = takesText(focus) && areaOf(focus).width < (board?.area().width ?? 0) / 7;
    const state = {
      hidden: document.hidden,
      ratio: devicePixelRatio,
      window_width: innerWidth,
      viewport,
      site,
      selected_colour: site && controls.sites[site].selected_colour,
      board: board?.area(),
      is_drawn: board?.element.childElementCount === 0,
      shape: board?.shape() ?? "",
      layers: board?.layers() ?? "",
      ...board?.covers(viewport),
      focus: isCell && !this.#question.clicked ? this.#shareOf(centreOf(areaOf(focus))) : null,
      last_click: this.#question.clicked ?? this.#lastClick,
      pointer: this.#pointer,
      ...this.#guard.describe(),
      notes_toggle: typing && this.#toggle ? controls.describeToggle(this.#toggle) : null,
      ...(typing ? controls.mistakes() : {}),
      paused: controls.shown("paused").length > 0,
      won: controls.shown("won").length > 0,
      lost: controls.shown("lost").length > 0,
      killer: Boolean(
        site && controls.sites[site].killer_path && location.pathname.includes(controls.sites[site].killer_path),
      ),
      escaped: typing && this.#escaped,
    };
    return [state, (canvas && board?.picture()) || null];
  }

  /** Waits for the next frame, unless a frame that we have not copied yet was drawn after the last input. */
  async #awaitDrawing() {
    const hasNewFrame = this.#shown.drawn === this.#inputs && this.#shown.pictured < this.#inputs;
    if (!document.hidden && !hasNewFrame) {
      await new Promise((resolve) => {
        requestAnimationFrame(resolve);
        setTimeout(resolve, 100);
      });
    }
    this.#shown.pictured = this.#inputs;
  }

  /** Waits until the person gives a command or the page's stamp differs from the one given, and returns both.
   * @param {{stamp: string | null, ms: number}} until */
  async wait({ stamp, ms }) {
    const handovers = this.#handovers;
    this.#waitEnd = performance.now() + ms;
    this.#clutter.makeTextPlain(false, null);
    this.#overlay?.setLooking(false);
    this.#follow();
    let now = this.stamp();
    const isQuiet = () => this.#commands.isEmpty() && (stamp === null || (stamp === now && !this.#isRoused));
    // A hidden page's timers may sleep for a minute.
    while (isQuiet() && performance.now() < this.#waitEnd && !document.hidden) {
      const tick = performance.now() - this.#lastInput < LIVELY_MS ? TICKS_MS.lively : TICKS_MS.quiet;
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(resolve, Math.min(tick, this.#waitEnd - performance.now()));
      });
      // A command that we gave to a coach which has been cut off would be lost.
      if (handovers !== this.#handovers) return null;
      now = this.stamp();
    }
    this.#isRoused = false;
    this.#escaped = false;
    return { command: this.#commands.take(), stamp: now, hidden: document.hidden };
  }

  endWait() {
    this.#waitEnd = 0;
    this.#wake();
  }

  /** Follows a board, as `Pin` describes it. @param {string | object} pin */
  pin(pin) {
    const [kind, value] = variantOf(pin);
    const searches = kind === "out_of_view" && this.#mayScrollToSearch;
    const element = kind === "known" ? this.#controls.shown("board")[0] : searches && boardOutOfView(value);
    if (kind !== "around" && !element) return false;
    this.#anchor = element ? new Anchor(element) : Anchor.around(value);
    this.#follow();
    return true;
  }

  /** The frame that holds the board. */
  frame() {
    const element = this.#board()?.element;
    return element?.matches("iframe, frame") ? element : null;
  }

  /** Looks at that frame now and then, since we may not enter it and so hear nothing of its moves. */
  watchFrameByClock() {
    if (this.#anchor) this.#anchor.isSealed = true;
  }

  /** Where that frame's own viewport begins. */
  frameCorner() {
    const frame = this.frame();
    if (!frame) return null;
    const [{ left, top }, style] = [areaOf(frame), getComputedStyle(frame)];
    const x = left + frame.clientLeft + Number.parseFloat(style.paddingLeft);
    return { x, y: top + frame.clientTop + Number.parseFloat(style.paddingTop) };
  }

  scrolled() {
    return { x: scrollX, y: scrollY };
  }

  /** Scrolls the board, or a part of it given as shares, into view. @param {Area} [part] */
  #reveal(part) {
    const board = this.#board();
    if (board) this.#scrolling.reveal(board, part);
  }

  /** Changes what is on show, as `Adjustment` describes it. @param {string | object} adjustment */
  adjust(adjustment) {
    const [kind, value] = variantOf(adjustment);
    const [board, focus] = [this.#board(), focusedElement()];
    /** @type {Record<string, () => void>} */
    const actions = {
      reveal: () => this.#reveal(value),
      raise: () => board?.element.scrollIntoView({ block: "start", behavior: "instant" }),
      remember_scroll: () => this.#scrolling.remember(board),
      restore_scroll: () => this.#scrolling.restore(),
      remember_labels: () => board && this.#labels.remember(board),
      unclutter: () => (value ? this.#clutter.hide(board, this.#overlay?.marks) : this.#clutter.restore()),
      lift_marks: () => this.#overlay?.lift(value),
      status: () => this.#overlay?.setStatus(value),
      // A queued command that opens or closes the question is newer than what the program says, so it wins.
      hold_digits: () => this.#commands.some(opensOrClosesWhyNot) || this.#question.setOpen(value),
      select_field: () => focus instanceof HTMLInputElement && focus.select(),
      leave_field: () => takesText(focus) && focus.blur(),
      lower_guard: () => {
        this.#guard.raise(0);
        this.#scrolling.releaseIfBoardShows();
      },
    };
    actions[kind]();
    this.#follow();
  }

  /** Where to click a control, if a click would reach it. @param {string} name */
  control(name) {
    const [controls, board] = [this.#controls, this.#board()];
    if (name === "blank") return board && controls.blankBeside(board.area());
    if (name === "tip") return board && this.#cellUnderTip(board);
    const control = controls[/** @type {"notes" | "erase" | "consent" | "resume"} */ (name)]();
    if (!control) return null;
    if (!isWithin(areaOf(control), viewportArea())) control.scrollIntoView({ block: "nearest", behavior: "instant" });
    return isOnTop(control) ? centreOf(areaOf(control)) : null;
  }

  /** A fresh game has its first cell selected, so a click there changes nothing. @param {Anchor} board */
  #cellUnderTip(board) {
    const corner = centreOf(board.areaOfPart({ left: 0, top: 0, width: 1 / 9, height: 1 / 9 }));
    // Where the board is not a canvas, that click could as well open a picker or write a digit.
    const mayBeTip =
      board.element.matches("canvas") && elementAt(corner) === board.element && board.others().some(isShown);
    return this.#controls.shown("tip").length > 0 || mayBeTip ? corner : null;
  }

  /** @param {"off_board" | "new"} which */
  labels(which) {
    const board = this.#board();
    if (which === "new") return board ? this.#labels.added(board) : [];
    return this.#labels.offBoard(board, this.#controls.shown("keypad"));
  }

  /** @param {string | null} dialog */
  praise(dialog) {
    return this.#controls.praise(dialog);
  }

  /** Whether the person has written something here that leaving would lose. */
  hasDraft() {
    const isDraft = (/** @type {Element} */ field) => {
      if (!takesText(field) || field instanceof HTMLSelectElement) return false;
      const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
      const text = isField ? (field.readOnly ? "" : field.value) : (field.textContent ?? "");
      // The cells of a board hold digits alone.
      return /[^\d\s]/.test(text) && isShown(field);
    };
    return everyElement().some(isDraft);
  }

  /** How each control was found: by a site's selector, by its label, or not at all. */
  findControls() {
    const controls = this.#controls;
    const found = {
      keypad: new Set(this.labels("off_board").map(({ digit }) => digit)).size === 9,
      notes: controls.notes(),
      erase: controls.erase(),
      pause: controls.shown("pause")[0],
    };
    const how = (/** @type {string} */ part) => (controls.shown(part).length ? "selector" : "label");
    return Object.entries(found).map(([part, control]) => [part, control ? how(part) : null]);
  }

  /** @param {CoachScene} scene */
  show(scene) {
    this.#bookmark = scene.bookmark;
    this.#follow();
    return this.#overlay?.show(scene) ?? [];
  }
}
