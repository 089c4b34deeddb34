// Which part of the board is in view, and bringing another part there.

import { Anchor } from "./anchor.js";
import {
  areaOf,
  centreOf,
  elementAt,
  everyElement,
  holds,
  isShown,
  isWithin,
  lineageOf,
  OVERLAY_ID,
  viewportArea,
} from "./dom.js";

/** @import {Area} from "./dom.js" */

/** The elements that the board scrolls in, the innermost first. @param {Anchor} board */
const scrollersOf = (board) =>
  lineageOf(board.element)
    .slice(1)
    .filter((holder) => holder !== document.documentElement && holder.scrollHeight > holder.clientHeight + 3)
    .filter((holder) => holder.clientHeight > 0 && /auto|scroll/.test(getComputedStyle(holder).overflowY))
    // The body hands its overflow to the window, unless the root has one of its own.
    .filter((holder) => holder !== document.body || getComputedStyle(document.documentElement).overflowY !== "visible");

/** The part of the window in which the board can show. @param {Anchor} board @returns {Area} */
export function viewOf(board) {
  const view = viewportArea();
  let [top, bottom] = [0, view.height];
  for (const { top: start, height } of scrollersOf(board).map(areaOf)) {
    [top, bottom] = [Math.max(top, start), Math.min(bottom, start + height)];
  }
  const { width, left } = board.area();
  /** The height of a bar that stays at this edge as the page scrolls. A taller one is a cover. @param {number} y */
  const barAt = (y) => {
    const bar = lineageOf(elementAt({ x: left + width / 2, y })).find((part) =>
      /fixed|sticky/.test(getComputedStyle(part).position),
    );
    const area = bar && !holds(bar, board.element) && bar.id !== OVERLAY_ID && areaOf(bar);
    return area && area.width >= width && area.height < view.height / 4 ? area.height : 0;
  };
  [top, bottom] = [top + barAt(top + 1), bottom - barAt(bottom - 2)];
  return { ...view, top, height: bottom - top };
}

/**
 * Brings a part of the board, given as shares, to the middle, unless it is in view.
 * @param {Anchor} board
 * @param {Area} part
 */
export function reveal(board, part) {
  for (const scroller of [...scrollersOf(board), window]) {
    const [view, area] = [viewOf(board), board.areaOfPart(part)];
    if (isWithin(area, view)) return;
    const isAside = area.left < view.left || area.left + area.width > view.left + view.width;
    const middle = centreOf(scroller instanceof Element ? areaOf(scroller) : view);
    const { x, y } = centreOf(area);
    scroller.scrollBy({
      left: isAside ? Math.round(x - middle.x) : 0,
      top: Math.round(y - middle.y),
      behavior: "instant",
    });
  }
}

/**
 * Returns an element that could be a board and is not wholly in view. Each turn gives the next.
 * @param {number} turn
 */
export function boardOutOfView(turn) {
  const couldBeBoard = (/** @type {Element} */ element) => {
    const { width, height } = areaOf(element);
    if (Math.min(width, height) < 180 || !isShown(element)) return false;
    return (
      element.matches("canvas, iframe") || (Math.abs(width / height - 1) < 0.35 && everyElement(element).length >= 81)
    );
  };
  const found = everyElement().filter(couldBeBoard);
  const innermost = found.filter((outer) => !found.some((inner) => inner !== outer && holds(outer, inner)));
  const hidden = innermost.filter((element) => !isWithin(areaOf(element), viewOf(new Anchor(element))));
  return hidden[turn % hidden.length];
}

export class Scrolling {
  /** @type {{scroller: Element, left: number, top: number}[]} */
  #places = [];

  /** @param {Anchor | null} board */
  remember(board) {
    const scrollers = [...(board ? scrollersOf(board) : []), document.scrollingElement ?? document.documentElement];
    this.#places = scrollers.map((scroller) => ({ scroller, left: scroller.scrollLeft, top: scroller.scrollTop }));
  }

  restore() {
    for (const { scroller, left, top } of this.#places) scroller.scrollTo({ left, top, behavior: "instant" });
  }
}
