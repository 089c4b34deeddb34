// Turns keys and clicks on a board's screen into its commands, as far as the input mode allows.

import { all, around, isTyping, make, one, toast } from "./dom.js";
import { commandOf, digitOf, directionOf, keyLabel, shortcuts, spotOf } from "./keys.js";
import { preferences } from "./preferences.js";

/** @import {Spot} from "../shared/wire.js" */
/** @import {Board} from "./board.js" */

/**
 * @typedef {object} Controls
 * @property {Board} board
 * @property {(digit: number, spot?: Spot) => void} enter
 * @property {Record<string, () => unknown>} commands By the `data-command` of their buttons.
 * @property {(key: string) => (() => unknown) | undefined} [onBoard] What a key does while the board has the focus. It
 * overrides the key's usual meaning.
 */

/** The commands that a key may repeat while it is held down. */
const REPEATING = ["undo", "redo", "erase"];
/** In these parts the arrow keys choose a colour or scroll the text, and do not move on the board. */
const USES_ARROWS = ".swatches, .speech";

/**
 * @param {HTMLElement} root
 * @param {Controls} controls
 * @param {AbortSignal} signal Ends with the screen.
 */
export function connect(root, controls, signal) {
  for (let digit = 1; digit <= 9; digit++) {
    const key = make("button", { value: String(digit) }, make("b", {}, String(digit)), " ", make("small"));
    key.addEventListener("click", (event) => controls.enter(digit, spotOf(event)));
    one(root, ".keypad").append(key);
  }
  root.addEventListener("click", (event) => {
    const command = around(event, "[data-command]")?.dataset.command;
    if (command) controls.commands[command]();
    // A click there must not take the arrow keys away from the board.
    if (event.detail && around(event, USES_ARROWS)) controls.board.focus();
  });
  for (const type of ["mousedown", "click", "contextmenu"]) {
    root.addEventListener(type, (event) => refusePointer(/** @type {MouseEvent} */ (event)), { capture: true });
  }
  document.addEventListener("keydown", (event) => onKey(event, controls), { signal });
  document.addEventListener("preferences", () => showKeys(root), { signal });
  showKeys(root);
}

/** @param {MouseEvent} event */
function refusePointer(event) {
  // A click that comes from Enter or from a screen reader has a click count of 0.
  const byKey = event.type === "click" && event.detail === 0;
  if (preferences.input !== "keyboard" || byKey || !around(event, ".board, .keypad, .tools")) return;
  event.preventDefault();
  event.stopPropagation();
  toast("Keyboard-only mode is on. You can change that in Settings.");
}

/**
 * @param {KeyboardEvent} event
 * @param {Controls} controls
 */
function onKey(event, controls) {
  if (isTyping(event) || document.querySelector("dialog[open]")) return;
  const respond = responseTo(event, controls);
  if (!respond) return;
  event.preventDefault();
  if (preferences.input === "mouse") toast("Mouse-only mode is on. You can change that in Settings.");
  else respond();
}

/**
 * @param {KeyboardEvent} event
 * @param {Controls} controls
 */
function responseTo(event, { board, enter, commands, onBoard }) {
  const own = around(event, ".board") && onBoard?.(event.key);
  if (own) return () => (event.repeat && event.key !== "Backspace") || own();
  const [typed, direction, command] = [digitOf(event), directionOf(event), commandOf(event, commands)];
  if (typed) return () => event.repeat || enter(typed.digit, typed.spot);
  if (direction) return around(event, USES_ARROWS) ? null : () => board.move(direction, event.shiftKey);
  if (command) return () => (event.repeat && !REPEATING.includes(command)) || commands[command]();
  return null;
}

/** @param {HTMLElement} root */
function showKeys(root) {
  for (const [command, [key], what] of shortcuts()) {
    for (const button of all(root, `[data-command=${command}]`)) {
      button.title = `${what} (${keyLabel(key)})`;
      button.dataset.key = keyLabel(key).replace("Shift+", "⇧");
    }
  }
}

/**
 * Greys a command's buttons out. They keep the focus, and still explain themselves when pressed.
 * @param {HTMLElement} root
 * @param {Record<string, boolean>} commands
 */
export function showAvailable(root, commands) {
  for (const [command, available] of Object.entries(commands)) {
    one(root, `[data-command=${command}]`).ariaDisabled = String(!available);
  }
}
