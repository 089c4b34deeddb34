// Tells what a key means on any keyboard layout.

/**
 * The key's name. A letter of another script, such as Cyrillic or Greek, goes by the Latin one in its place.
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
  const inPlace = /^Key([A-Z])$/.exec(event.code)?.[1].toLowerCase() ?? { Comma: ",", Period: "." }[event.code];
  const key = inPlace && /^[^\0-\u024f]+$/u.test(event.key) ? inPlace : event.key;
  if (key.length > 1) return key;
  // Only Shift makes a capital. Caps Lock must not turn asking for a hint into playing it.
  return event.shiftKey ? key.toUpperCase() : key.toLowerCase();
}

/**
 * The digit of a key on the top row or the number pad, and whether Shift is held.
 * @param {KeyboardEvent} event
 */
export function keyDigit(event) {
  const digit = /^(?:Digit|Numpad)([0-9])$/.exec(event.code)?.[1] ?? /^[0-9]$/.exec(event.key)?.[0];
  if (!digit) return null;
  // A key of the number pad acts as an arrow or the like when Num Lock is off, and also when Shift is held. In the
  // second case Windows does not report Shift, so we infer it from Num Lock.
  const isOther = event.code.startsWith("Numpad") && event.key !== digit;
  const shifted = event.shiftKey || (isOther && event.getModifierState("NumLock"));
  return isOther && !shifted ? null : { digit: Number(digit), shifted };
}
