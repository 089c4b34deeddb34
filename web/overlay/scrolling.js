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
  overlapOf,
  viewportArea,
} from "./dom.js";

/** @import {Area} from "./dom.js" */

const WHOLE = { left: 0, top: 0, width: 1, height: 1 };
/** The room that is left between a key and the edge of the window, in pixels. */
const KEY_MARGIN = 12;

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
 * How far the page must scroll to show a part of the board, which is given as shares. A part of the board itself is
 * brought to the middle of `frame`. A key beside it is brought just into view, so that the board may stay there too.
 * @param {Anchor} board @param {Area} part @param {Area} frame
 */
function wayTo(board, part, frame = viewOf(board)) {
  const [view, area] = [viewOf(board), board.areaOfPart(part)];
  const [centre, middle] = [centreOf(area), centreOf(frame)];
  const isAside = area.left < view.left || area.left + area.width > view.left + view.width;
  const left = isAside ? Math.round(centre.x - middle.x) : 0;
  const slack = overlapOf(area, board.area()) > 0 ? 0 : Math.max(0, (frame.height - area.height) / 2 - KEY_MARGIN);
  const down = centre.y - middle.y;
  return { left, top: Math.round(Math.sign(down) * Math.max(0, Math.abs(down) - slack)) };
}

/** @param {Anchor} board @param {Area} part */
const isInView = (board, part) => isWithin(board.areaOfPart(part), viewOf(board));

/** Whether the person cannot scroll the window. */
const isWindowLocked = () =>
  [document.documentElement, document.body].some((root) => /hidden|clip/.test(getComputedStyle(root).overflowY));

/**
 * Returns an element that could be a board and is not wholly in view. Each turn gives the next.
 * @param {number} turn
 */
export function boardOutOfView(turn) {
  const couldBeBoard = (/** @type {Element} */ element) => {
    const { width, height } = areaOf(element);
    if (Math.min(width, height) < 180 || !isShown(element)) return false;
    return (
      element.matches("canvas, iframe, img") ||
      (Math.abs(width / height - 1) < 0.35 && everyElement(element).length >= 36)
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
  /** The ways to take back what we have moved and the person cannot, the latest first. @type {(() => void)[]} */
  #forced = [];
  /** Whether the whole board showed before that. */
  #wasBoardInView = false;

  /** Brings a part of the board, given as shares, into view. @param {Anchor} board @param {Area} part */
  reveal(board, part = WHOLE) {
    if (!this.#forced.length) this.#wasBoardInView = isInView(board, WHOLE);
    for (const scroller of scrollersOf(board)) {
      if (!isInView(board, part)) scroller.scrollBy({ ...wayTo(board, part, areaOf(scroller)), behavior: "instant" });
    }
    if (!isInView(board, part) && !isWindowLocked()) scrollBy({ ...wayTo(board, part), behavior: "instant" });
    const [area, view] = [board.areaOfPart(part), viewOf(board)];
    if (!isInView(board, part) && area.height <= view.height && area.width <= view.width) this.#force(board, part);
  }

  /**
   * Some pages are taller than the window and still forbid scrolling. Our script may scroll them anyway, and where a
   * page is fixed in place or clipped it can shift it.
   * @param {Anchor} board @param {Area} part
   */
  #force(board, part) {
    const holders = lineageOf(board.element).slice(1);
    const isPageHigh = (/** @type {Element} */ holder) => holder.clientHeight > viewportArea().height * 0.7;
    // A holder may end a little above the foot of the window, and shows nothing below that.
    const wayWithin = (/** @type {Element} */ holder) => {
      const [view, { top, height }] = [viewOf(board), areaOf(holder)];
      const foot = holder === document.scrollingElement ? Infinity : top + height;
      return wayTo(board, part, { ...view, height: Math.min(view.height, foot - view.top) });
    };
    for (const holder of new Set([...holders.filter(isPageHigh), document.scrollingElement ?? document.body])) {
      if (isInView(board, part)) return;
      const { scrollLeft: left, scrollTop: top } = holder;
      holder.scrollBy({ ...wayWithin(holder), behavior: "instant" });
      if (holder.scrollTop === top && holder.scrollLeft === left) continue;
      this.#forced.unshift(() => holder.scrollTo({ left, top, behavior: "instant" }));
    }
    if (isInView(board, part)) return;
    const fixed = holders.findLast((holder) => getComputedStyle(holder).position === "fixed");
    const clipping = holders.find((holder) => isPageHigh(holder) && getComputedStyle(holder).overflowY === "clip");
    const { left, top } = clipping ? wayWithin(clipping) : wayTo(board, part);
    const translate = `${-left}px ${-top}px`;
    for (const shifted of clipping?.children ?? (fixed ? [fixed] : [])) {
      const shift = shifted.animate({ translate: [translate, translate] }, { fill: "both", composite: "add" });
      shift.persist();
      this.#forced.unshift(() => shift.cancel());
    }
  }

  /** Puts back what the person could not scroll back by themselves. */
  release() {
    for (const undo of this.#forced.splice(0)) undo();
  }

  /** The same, unless that would take a part of the board out of view. */
  releaseIfBoardShows() {
    if (this.#wasBoardInView) this.release();
  }

  /** @param {Anchor | null} board */
  remember(board) {
    const scrollers = [...(board ? scrollersOf(board) : []), document.scrollingElement ?? document.documentElement];
    this.#places = scrollers.map((scroller) => ({ scroller, left: scroller.scrollLeft, top: scroller.scrollTop }));
  }

  restore() {
    for (const { scroller, left, top } of this.#places) scroller.scrollTo({ left, top, behavior: "instant" });
  }
}
