// Digits that a page writes as text on its keys: beside the board, or in a picker that a click has opened.
// What the cells themselves hold is never reported.

import {
  appearanceOf,
  areaOf,
  centreOf,
  elementAt,
  everyElement,
  holds,
  isOnTop,
  isShown,
  lineageOf,
  overlapOf,
  ownTextOf,
} from "./dom.js";

/** @import {Anchor} from "./anchor.js" */
/** @import {Area, Spot} from "./dom.js" */

/**
 * As `Label` describes it.
 * @typedef {{digit: number, area: Area, size: number, appearance: string, is_reachable: boolean}} Label
 * @typedef {{element: Element, digit: number, area: Area, size: number}} Written
 */

const ONE_DIGIT = /^[1-9]$/;

/** Every lone digit that shows, but not on a link, which would lead away from the game. @returns {Written[]} */
function writtenDigits() {
  const range = document.createRange();
  return everyElement().flatMap((element) => {
    const text = ownTextOf(element, ONE_DIGIT);
    const caption = element instanceof HTMLInputElement && element.type === "button" ? element.value : "";
    const digit = text?.data.trim() ?? caption;
    const isLink = () => element.closest("a[href]:not([href^='#'], [href^='javascript:'])");
    if (!ONE_DIGIT.test(digit) || !isShown(element) || isLink()) return [];
    if (text) range.selectNodeContents(text);
    const { left, top, width, height } = (text ? range : element).getBoundingClientRect();
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    return width ? { element, digit: Number(digit), area: { left, top, width, height }, size } : [];
  });
}

/** @param {Written} written @returns {Label} */
function labelOf({ element, digit, area, size }) {
  const spot = centreOf(area);
  const hit = elementAt(spot);
  // The digit of a key in SVG often lies beside its shape in the tree, and lets clicks through to it.
  const isOnShape =
    hit &&
    lineageOf(element)
      .slice(1, 3)
      .some((holder) => holder instanceof SVGElement && holds(holder, hit));
  return {
    digit,
    area,
    size,
    appearance: appearanceOf(element),
    is_reachable: !hit || Boolean(isOnShape) || isOnTop(element, spot),
  };
}

export class Labels {
  /** @type {{digit: number, size: number, spot: Spot}[]} */
  #remembered = [];

  /** @param {Anchor | null} board @param {Element[]} knownKeys The keys that a site's selector names. */
  offBoard(board, knownKeys) {
    const known = knownKeys.map((element, index) => ({ element, digit: index + 1, area: areaOf(element), size: 1 }));
    if (known.length === 9) return known.map(labelOf);
    const area = board?.area();
    const beside = writtenDigits().filter((written) => !area || !overlapOf(written.area, area));
    // The numbers of rows and columns are not keys, so we prefer digits that look clickable. If too few do, we take
    // all that are not in a table's header.
    const isKey = (/** @type {Written} */ { element }) =>
      element.closest("button, input, a, [role=button], [onclick]") || getComputedStyle(element).cursor === "pointer";
    const keys = beside.filter(isKey);
    return (keys.length >= 5 ? keys : beside.filter(({ element }) => !element.closest("th"))).map(labelOf);
  }

  /** @param {Anchor} board */
  remember(board) {
    const area = board.area();
    this.#remembered = writtenDigits().map((written) => ({ ...written, spot: this.#placeOf(written, area) }));
  }

  /** Many pages build their cells anew at each click, so a digit is known by its place and not by its element.
   * @param {Anchor} board */
  added(board) {
    const area = board.area();
    const isNew = (/** @type {Written} */ written) => {
      const { x, y } = this.#placeOf(written, area);
      return !this.#remembered.some(
        ({ digit, size, spot }) =>
          digit === written.digit && size === written.size && Math.hypot(spot.x - x, spot.y - y) < 3,
      );
    };
    return writtenDigits().filter(isNew).map(labelOf);
  }

  /**
   * Measures from the board's corner, so that scrolling changes nothing.
   * @param {Written} written
   * @param {Area} board
   */
  #placeOf(written, board) {
    const { x, y } = centreOf(written.area);
    return { x: x - board.left, y: y - board.top };
  }
}
