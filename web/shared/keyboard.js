// What a key means on any layout. Like draw.js it serves the play page and the coach, so it declares one name and
// imports nothing.

// biome-ignore lint/correctness/noUnusedVariables: the scripts that are loaded or joined after this one use it
const keyboard = {
  /**
   * The key's name. A letter of another script, such as Cyrillic or Greek, goes by the Latin one in its place.
   * @param {KeyboardEvent} event
   */
  nameOf(event) {
    const inPlace = /^Key([A-Z])$/.exec(event.code)?.[1].toLowerCase() ?? { Comma: ",", Period: "." }[event.code];
    const key = inPlace && /^[^\0-\u024f]+$/u.test(event.key) ? inPlace : event.key;
    if (key.length > 1) return key;
    // Only Shift makes a capital. Caps Lock must not turn asking for a hint into playing it.
    return event.shiftKey ? key.toUpperCase() : key.toLowerCase();
  },

  /**
   * The digit of a key on the top row or the number pad, and whether Shift is held.
   * @param {KeyboardEvent} event
   */
  digitOf(event) {
    const digit = /^(?:Digit|Numpad)([0-9])$/.exec(event.code)?.[1] ?? /^[0-9]$/.exec(event.key)?.[0];
    if (!digit) return null;
    // The number pad sends its other meaning with Num Lock off, and also with Shift, which Windows then hides.
    const isOther = event.code.startsWith("Numpad") && event.key !== digit;
    const shifted = event.shiftKey || (isOther && event.getModifierState("NumLock"));
    return isOther && !shifted ? null : { digit: Number(digit), shifted };
  },
};
