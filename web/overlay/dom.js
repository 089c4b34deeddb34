// What a person could see of a page's elements. Open shadow roots count as part of the page.

/**
 * @typedef {{left: number, top: number, width: number, height: number}} Area
 * @typedef {{x: number, y: number}} Spot
 * @typedef {Record<string, string>} Site Selectors by name, as the coach's `Sites` describes them.
 */

export const OVERLAY_ID = "sudoku-pilot-overlay";

/** @param {Element} element @returns {Area} */
export function areaOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { left, top, width, height };
}

/** @param {Area} area */
export const sizeOf = (area) => area.width * area.height;

/** @param {Area} area @returns {Spot} */
export const centreOf = (area) => ({ x: area.left + area.width / 2, y: area.top + area.height / 2 });

/** The size of what two areas have in common. @param {Area} a @param {Area} b */
export function overlapOf(a, b) {
  const across = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left);
  const down = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top);
  return Math.max(0, across) * Math.max(0, down);
}

/** The viewport without its scroll bars. @returns {Area} */
export const viewportArea = () => ({
  left: 0,
  top: 0,
  width: visualViewport?.width ?? innerWidth,
  height: visualViewport?.height ?? innerHeight,
});

/** @param {Area} inner @param {Area} outer */
export const isWithin = (inner, outer) => overlapOf(inner, outer) >= sizeOf(inner) * 0.995;

/** Chrome below 121 knows these options only by their older names, and below 105 it lacks the method.
 * @param {Element} element */
const isVisible = (element) =>
  element.checkVisibility?.({ checkOpacity: true, checkVisibilityCSS: true }) ??
  (getComputedStyle(element).visibility === "visible" &&
    lineageOf(element).every((holder) => getComputedStyle(holder).opacity !== "0"));

/** @param {Element} element */
export const isShown = (element) => isVisible(element) && sizeOf(areaOf(element)) > 4;

/** The element and all that it lies in. @param {Element | null} element @returns {Element[]} */
export const lineageOf = (element) => (element ? [element, ...lineageOf(parentOf(element))] : []);

/** @param {Node} node */
const parentOf = (node) => (node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement);

/** Whether one element is the other, or holds it. @param {Element} outer @param {Element | null} inner */
export const holds = (outer, inner) => outer.contains(inner) || lineageOf(inner).includes(outer);

/** All that lies in the page's body, or in one part of it. @param {ParentNode | null} root @returns {Element[]} */
export function everyElement(root = document.body) {
  const found = [...(root?.querySelectorAll("*") ?? [])];
  const hosts = [root, ...found].filter((host) => host instanceof Element && host.shadowRoot);
  return found.concat(hosts.flatMap((host) => everyElement(/** @type {Element} */ (host).shadowRoot)));
}

/** What a click would hit. @param {Spot} spot */
export function elementAt({ x, y }) {
  /** @param {Element | null} hit @returns {Element | null} */
  const innermost = (hit) => {
    const inner = hit?.shadowRoot?.elementFromPoint(x, y);
    return inner && inner !== hit ? innermost(inner) : hit;
  };
  return innermost(document.elementFromPoint(x, y));
}

export function focusedElement() {
  let focus = document.activeElement;
  while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
  return focus;
}

/** A selector from a config file may be empty or malformed, and then matches nothing.
 * @param {string} selector @param {ParentNode} root */
export function matching(selector, root = document) {
  try {
    return [...root.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

/** Red, green, blue and alpha. @param {Element} element */
export function backgroundOf(element) {
  const [red = 0, green = 0, blue = 0, alpha = 1] =
    getComputedStyle(element)
      .backgroundColor.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  return [red, green, blue, alpha];
}

/** The colour that shows through a transparent element. @param {Element} element */
export const backdropOf = (element) =>
  lineageOf(element)
    .map(backgroundOf)
    .find((colour) => colour[3] > 0.5) ?? [255, 255, 255];

/** @param {EventTarget | null | undefined} target @returns {target is HTMLElement} */
export function takesText(target) {
  if (target instanceof HTMLInputElement) return !/^(button|checkbox|radio|range|reset|submit)$/.test(target.type);
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("textarea, select"));
}

/** The visible elements whose own text matches. @param {RegExp} pattern */
export const saying = (pattern) => everyElement().filter((element) => ownTextOf(element, pattern) && isShown(element));

/**
 * The first text that matches, of those that lie right in the element.
 * @param {Element} element
 * @param {RegExp} pattern
 */
export function ownTextOf(element, pattern) {
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text && pattern.test(node.data.trim())) return node;
  }
}

/** Returns a text that changes when the page restyles a control, but not on hover. @param {Element} control */
export function appearanceOf(control) {
  const parts = [...lineageOf(control).slice(0, 2), ...matching("*", control)];
  const isState = (/** @type {Attr} */ { name }) => /^(class|style|src|aria-(pressed|checked|selected))$/.test(name);
  const describe = (/** @type {Element} */ part) => [
    [...part.attributes].filter(isState).map(({ value }) => value),
    (part instanceof HTMLLabelElement ? part.control : part)?.matches(":checked"),
  ];
  return parts.map(describe).join();
}

/** Whether a click on a point would reach the control. @param {Element} control @param {Spot} spot */
export function isOnTop(control, spot = centreOf(areaOf(control))) {
  const hit = elementAt(spot);
  return Boolean(hit && (holds(control, hit) || holds(hit, control)));
}
