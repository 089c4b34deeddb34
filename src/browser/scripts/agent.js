// Our side in the page. page.rs calls the public methods of `Agent`, one at a time.

/** @typedef {{token: number, sites: Record<string, Site>, coach: boolean, css: string}} AgentOptions */

/** @type {Record<string, string>} */
const COMMAND_KEYS = { h: "hint", H: "move", s: "single", S: "singles" };
const TICK_MS = 170;
/** After this long without a call the program has been killed, and cannot take us away itself. */
const ORPHANED_MS = 20_000;

// biome-ignore lint/correctness/noUnusedVariables: page.rs makes one
class Agent {
  #ended = new AbortController();
  #observer = new MutationObserver((records) => this.#onChange(records));
  #lastCall = performance.now();
  /** @type {Anchor | null} */
  #anchor = null;
  /** @type {string[]} */
  #commands = [];
  #wake = () => {};
  #isRoused = false;
  #changes = 0;
  #inputs = 0;
  #escaped = false;
  /** How many inputs there had been by the last frame, and by the last picture. */
  #shown = { drawn: 0, pictured: 0 };
  /** Whether the selection may have moved since we last looked, while we type. */
  #guard = { armed: false, moved: false };
  /** @type {Spot | null} */
  #lastClick = null;
  /** @type {Element | undefined} */
  #toggle;
  #token;
  #controls;
  #overlay;
  #isCoach;

  /** @param {AgentOptions} options */
  constructor({ token, sites, coach, css }) {
    this.#token = token;
    this.#controls = new Controls(sites);
    this.#isCoach = coach;
    this.#overlay = coach && window === top ? new Overlay(css, (command) => this.#send(command)) : null;
    this.#observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    const { signal } = this.#ended;
    /** @param {string[]} types @param {(event: any) => void} listener */
    const on = (types, listener) => {
      for (const type of types) addEventListener(type, listener, { capture: true, signal });
    };
    on(["keydown", "keypress", "keyup"], (event) => this.#onKey(event));
    on(["pointerdown", "pointerup", "input"], (event) => this.#onInput(event));
    on(["scroll", "resize", "transitionend", "animationend", "visibilitychange"], () => this.#onChange([]));
    on(["message"], (event) => event.data === OVERLAY_ID && this.#rouse());
    const watchdog = setInterval(() => performance.now() - this.#lastCall > ORPHANED_MS && this.leave(), 2000);
    signal.addEventListener("abort", () => clearInterval(watchdog));
  }

  /** Answers only the run that made it. @param {number} token @param {"look"} method @param {any} argument */
  async call(token, method, argument) {
    if (token !== this.#token || this.#ended.signal.aborted) return null;
    this.#lastCall = performance.now();
    return [(await this[method](argument)) ?? null];
  }

  leave() {
    this.#ended.abort();
    this.#observer.disconnect();
    this.#overlay?.host.remove();
  }

  #board() {
    return this.#anchor?.element.isConnected && isShown(this.#anchor.element) ? this.#anchor : null;
  }

  #follow() {
    const area = this.#board()?.area() ?? null;
    this.#overlay?.follow(area, () => this.#controls.keypad(area));
  }

  /** A frame's agent is not waited on, so it wakes the page's. */
  #rouse() {
    this.#isRoused = true;
    this.#wake();
    if (window !== top && this.#isCoach) top?.postMessage(OVERLAY_ID, "*");
  }

  /** @param {string} command */
  #send(command) {
    if (command === "clear") [this.#commands, this.#escaped] = [[], true];
    else this.reveal(null);
    if (this.#isCoach) this.#commands.push(command);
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

  /** @param {Event} event */
  #onInput(event) {
    if (event.target === this.#overlay?.host) return;
    this.#inputs++;
    if (event instanceof PointerEvent && event.type === "pointerdown") {
      this.#guard.moved = true;
      this.#lastClick = this.#shareOf({ x: event.clientX, y: event.clientY }) ?? this.#lastClick;
    }
    // The page draws in its next frame.
    requestAnimationFrame(() => Object.assign(this.#shown, { drawn: this.#inputs }));
    setTimeout(() => this.#rouse(), 25);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [target] = event.composedPath();
    if (event.ctrlKey || event.metaKey || event.altKey || this.#isOtherField(target)) return;
    // Caps lock must not turn a hint into a move.
    const letter = event.shiftKey || !event.getModifierState("CapsLock") ? event.key : event.key.toLowerCase();
    const command = event.key === "Escape" ? "clear" : this.#isCoach && COMMAND_KEYS[letter];
    const isAstray = this.#guard.armed && (this.#guard.moved || this.#escaped) && /^\d$/.test(event.key);
    if (command || (isAstray && event.type === "keydown")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (event.type !== "keydown") return;
    if (event.key.startsWith("Arrow") || event.key === "Tab") this.#guard.moved = true;
    if (command && !event.repeat) this.#send(command);
    else if (!command && event.key !== "Shift") this.#onInput(event);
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

  /** Changes when the board may have. */
  stamp() {
    const board = this.#board();
    const states = ["won", "lost", "paused"].map((part) => this.#controls.shown(part).length);
    if (!board) return [states, this.#changes, this.#inputs].join();
    const inView = isWithin(board.area(), viewportArea());
    return [states, board.shape(), inView, board.layers(), board.fingerprint(this.#inputs)].join();
  }

  /** The state of the page, as sight.rs describes it. @param {{typing: boolean, picture: boolean}} wanted */
  async look({ typing, picture }) {
    const hasNewFrame = this.#shown.drawn === this.#inputs && this.#shown.pictured < this.#inputs;
    if (picture && !document.hidden && !hasNewFrame) {
      await new Promise((resolve) => {
        requestAnimationFrame(resolve);
        setTimeout(resolve, 100);
      });
    }
    if (picture) this.#shown.pictured = this.#inputs;
    const [board, controls, focus] = [this.#board(), this.#controls, document.activeElement];
    const isFrame = focus instanceof HTMLIFrameElement && focus !== board?.element;
    // Our keys would go there.
    if (typing && board && (isFrame || this.#isOtherField(focus))) /** @type {HTMLElement} */ (focus).blur();
    if (typing && board && (!this.#guard.armed || this.#toggle?.isConnected === false)) this.#toggle = controls.notes();
    this.#guard = { armed: typing && Boolean(board), moved: false };
    this.#follow();
    const site = controls.site();
    const killerPath = site && controls.sites[site].killer_path;
    return {
      picture: picture ? board?.picture() : null,
      hidden: document.hidden,
      ratio: devicePixelRatio,
      window_width: innerWidth,
      viewport: viewportArea(),
      site,
      board: board?.area(),
      shape: board?.shape() ?? "",
      layers: board?.layers() ?? "",
      shielded: Boolean(board?.shields().length),
      veiled: Boolean(board?.isVeiled()),
      focus:
        takesText(focus) && areaOf(focus).width < (board?.area().width ?? 0) / 7
          ? this.#shareOf(centreOf(areaOf(focus)))
          : null,
      last_click: this.#lastClick,
      notes_mode: typing ? controls.notesMode(this.#toggle) : null,
      mistakes: typing ? controls.mistakes() : null,
      paused: controls.shown("paused").length > 0,
      won: controls.shown("won").length > 0,
      lost: controls.shown("lost").length > 0,
      killer: Boolean(killerPath && location.pathname.includes(killerPath)),
      escaped: typing && this.#escaped,
    };
  }

  /** Takes the person's commands, and the page's stamp, once there is a command or the stamp is not the one given.
   * @param {{stamp: string | null, ms: number}} until */
  async wait({ stamp, ms }) {
    const deadline = performance.now() + ms;
    this.#guard.armed = false;
    this.#follow();
    let now = this.stamp();
    const isQuiet = () => !this.#commands.length && (stamp === null || (stamp === now && !this.#isRoused));
    // A hidden page's timers may sleep for a minute.
    while (isQuiet() && performance.now() < deadline && !document.hidden) {
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(resolve, Math.min(TICK_MS, deadline - performance.now()));
      });
      now = this.stamp();
    }
    this.#isRoused = false;
    this.#escaped = false;
    // One at a time, so that Escape can still drop the rest.
    return { command: this.#commands.shift(), stamp: now, hidden: document.hidden };
  }

  /** Follows the board in this area, or else the one that a site's selector names. @param {Area | null} area */
  pin(area) {
    const [known] = this.#controls.shown("board");
    if (!area && !known) return false;
    this.#anchor = area ? Anchor.around(area) : new Anchor(known);
    this.#follow();
    return true;
  }

  /** The frame that holds the board. */
  frame() {
    const element = this.#board()?.element;
    return element?.matches("iframe, frame") ? element : null;
  }

  /** Where that frame's own viewport begins. */
  frameCorner() {
    const frame = this.frame();
    if (!frame) return null;
    const [{ left, top }, style] = [areaOf(frame), getComputedStyle(frame)];
    const x = left + frame.clientLeft + Number.parseFloat(style.paddingLeft);
    return { x, y: top + frame.clientTop + Number.parseFloat(style.paddingTop) };
  }

  /** Scrolls the board, or a part of it given as shares, into view. @param {Area | null} part */
  reveal(part) {
    const board = this.#board();
    if (!board) return;
    const { left, top, width, height } = part ?? { left: 0, top: 0, width: 1, height: 1 };
    scrollToArea(board.element, () => {
      const all = board.area();
      const size = { width: width * all.width, height: height * all.height };
      return { left: all.left + left * all.width, top: all.top + top * all.height, ...size };
    });
  }

  /** Scrolls the board to the top of the window, from under a bar at the bottom. */
  raise() {
    this.#board()?.element.scrollIntoView({ block: "start", behavior: "instant" });
  }

  /** Scrolls to one after another of the things that could be a board. @param {number} turn */
  explore(turn) {
    const documents = [
      document,
      ...matching("iframe").flatMap((frame) => /** @type {HTMLIFrameElement} */ (frame).contentDocument ?? []),
    ];
    const couldBeBoard = (/** @type {Element} */ element) => {
      const { width, height } = areaOf(element);
      if (Math.min(width, height) < 200 || !isShown(element)) return false;
      const isSquare = Math.abs(width / height - 1) < 0.25;
      return element.matches("canvas, iframe") || (isSquare && matching("*", element).length >= 81);
    };
    const found = documents.flatMap((inner) => matching("body *", inner)).filter(couldBeBoard);
    const innermost = found.filter((outer) => !found.some((inner) => inner !== outer && outer.contains(inner)));
    const place = innermost[turn % innermost.length];
    if (!place || (place.ownerDocument === document && isWithin(areaOf(place), viewportArea()))) return;
    place.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  }

  /** Where to click a control, if a click would reach it. @param {string | {key: number}} name */
  control(name) {
    const [controls, board] = [this.#controls, this.#board()];
    /** @type {Record<string, () => Element | undefined>} */
    const finders = {
      notes: () => controls.notes(),
      erase: () => controls.erase(),
      consent: () => controls.consent(),
      resume: () => controls.resume(),
    };
    const control = typeof name === "string" ? finders[name]() : controls.keypad(board?.area() ?? null)[name.key - 1];
    if (!control) return null;
    if (!isWithin(areaOf(control), viewportArea())) control.scrollIntoView({ block: "nearest", behavior: "instant" });
    return controls.isOnTop(control) ? centreOf(areaOf(control)) : null;
  }

  /** Whether a tip that a click on the board would clear may be showing. */
  hasTip() {
    const board = this.#board();
    if (!board) return false;
    const { left, top, width } = board.area();
    const isCornerFree = board.element.contains(document.elementFromPoint(left + width / 18, top + width / 18));
    return this.#controls.shown("tip").length > 0 || (isCornerFree && board.others().some(isShown));
  }

  /** A text field may tell its page of a digit only once it is left. */
  leaveField() {
    if (takesText(document.activeElement)) document.activeElement.blur();
  }

  cheers() {
    return this.#controls.cheers();
  }

  /** How each control was found: by a site's selector, by its label, or not at all. */
  survey() {
    const controls = this.#controls;
    const found = {
      keypad: controls.keypad(this.#board()?.area() ?? null)[0],
      notes: controls.notes(),
      erase: controls.erase(),
      pause: controls.shown("pause")[0],
    };
    const how = (/** @type {string} */ part) => (controls.shown(part).length ? "selector" : "label");
    return Object.entries(found).map(([part, control]) => [part, control ? how(part) : null]);
  }

  /** @param {CoachScene} scene */
  show(scene) {
    this.#follow();
    return this.#overlay?.show(scene) ?? [];
  }

  /** @param {number[]} cells */
  lift(cells) {
    this.#overlay?.lift(cells);
  }

  /** @param {string} text */
  status(text) {
    if (this.#overlay) this.#overlay.waiting.textContent = text;
  }
}
