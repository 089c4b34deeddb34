// Which key does what. The help and the buttons' tips are made from the same table.

import { keyDigit, keyName } from "../shared/keyboard.js";
import { preferences } from "./preferences.js";

/** @import {Spot} from "../shared/wire.js" */

/**
 * A command, its keys and what it does. A capital letter means Shift.
 * @returns {[string, string[], string][]}
 */
export function shortcuts() {
  const [single, singles] = preferences.wasd ? "fF" : "sS";
  return [
    ["skip", ["0", "."], "Leave a cell empty, when entering"],
    ["erase", ["Delete", "Backspace", "0"], "Erase"],
    ["notes", ["n"], "Notes on or off"],
    ["centre", ["N"], "Notes in the centre of a cell"],
    ["several", ["x"], "Each click adds a cell to the selection"],
    ["digit-first", ["l"], "Choose a digit first, then its cells"],
    ["undo", ["u", "Ctrl+z"], "Undo"],
    ["redo", ["r", "Ctrl+y", "Ctrl+Z"], "Redo"],
    ["hint", ["h"], "Hint: where to look, then why"],
    ["apply-hint", ["H"], "Play the hint"],
    ["nudge", ["i"], "A nudge: less than a hint"],
    ["why-not", ["y"], "Why not this digit, in the selected cell?"],
    ["cell", ["e"], "Help with the selected cell"],
    ["back", [","], "Back a step or a link"],
    ["forward", ["."], "Next step or link"],
    ["dismiss", ["Escape"], "Put the hint away"],
    ["single", [single], "Place a naked single"],
    ["singles", [singles], "Place all naked singles"],
    ["technique", ["t"], "Apply a technique"],
    ["check", ["c"], "Check the board"],
    ["rewind", ["b"], "Back to my last right position"],
    ["guess", ["g"], "Make the next digit a guess"],
    ["checkpoint", ["k"], "Save a checkpoint"],
    ["restore", ["K"], "Return to the last checkpoint"],
    ["mark", ["m"], "Mark in colour (or right-click)"],
    ["tint", ["M"], "A digit colours that candidate"],
    ["shown", ["v"], "Show or hide candidates"],
    ["automatic", ["V"], "Automatic or manual candidates"],
    ["pause", ["p"], "Pause"],
  ];
}

/** @param {string} key */
export function keyLabel(key) {
  const named = key.replace(/(^|\+)([A-Z])$/, "$1Shift+$2").replace(/(^|\+)[a-z]$/, (end) => end.toUpperCase());
  return named.replace("Escape", "Esc").replace("Delete", "Del");
}

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
/**
 * These keys go by their place on the keyboard, so that the four stay together on any layout.
 * @type {Record<string, string>}
 */
const WASD = { KeyW: "up", KeyS: "down", KeyA: "left", KeyD: "right" };

/**
 * The digit from 1 to 9 that was typed. With Shift or Ctrl held, it comes with the spot where it goes as a note.
 * @param {KeyboardEvent} event
 * @returns {{digit: number, spot?: Spot} | null}
 */
export function digitOf(event) {
  const typed = keyDigit(event);
  if (!typed?.digit || event.altKey) return null;
  return { digit: typed.digit, spot: spotOf(event) ?? (typed.shifted ? "corner" : undefined) };
}

/** @param {KeyboardEvent | MouseEvent} event */
export const spotOf = (event) => (event.ctrlKey || event.metaKey ? "centre" : event.shiftKey ? "corner" : undefined);

/** @param {KeyboardEvent} event */
export function directionOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  return ARROWS[event.key] ?? (preferences.wasd ? WASD[event.code] : undefined);
}

/**
 * @param {KeyboardEvent} event
 * @param {object} offered The commands of the screen, by name.
 */
export function commandOf(event, offered) {
  if (event.altKey) return undefined;
  const key = keyName(event);
  const pressed = event.ctrlKey || event.metaKey ? `Ctrl+${key}` : key;
  return shortcuts().find(([command, keys]) => command in offered && keys.includes(pressed))?.[0];
}
