// biome-ignore-all lint/correctness/noUnusedVariables: the scripts that are joined after this one use them
// What a person could see of a page's controls and messages. The board's digits are never read here.
// The scripts of this folder are joined inside one function, so they share their names and leak none.

/**
 * @typedef {{left: number, top: number, width: number, height: number}} Area
 * @typedef {{x: number, y: number}} Spot
 * @typedef {Record<string, string>} Site Selectors by name, as sites/mod.rs describes them.
 */

const OVERLAY_ID = "sudoku-pilot-overlay";

/** @param {Element} element @returns {Area} */
function areaOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { left, top, width, height };
}

/** @param {Area} area */
const sizeOf = (area) => area.width * area.height;

/** @param {Area} area @returns {Spot} */
const centreOf = (area) => ({ x: area.left + area.width / 2, y: area.top + area.height / 2 });

/** The size of what two areas have in common. @param {Area} a @param {Area} b */
function overlapOf(a, b) {
  const across = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left);
  const down = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top);
  return Math.max(0, across) * Math.max(0, down);
}

/** The viewport without its scroll bars. @returns {Area} */
const viewportArea = () => ({
  left: 0,
  top: 0,
  width: visualViewport?.width ?? innerWidth,
  height: visualViewport?.height ?? innerHeight,
});

/** @param {Area} inner @param {Area} outer */
const isWithin = (inner, outer) => overlapOf(inner, outer) >= sizeOf(inner) * 0.995;

/** @param {Element} element */
const isShown = (element) =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && sizeOf(areaOf(element)) > 4;

/** The element and all that it lies in. @param {Element | null} element @returns {Element[]} */
const lineageOf = (element) => (element ? [element, ...lineageOf(element.parentElement)] : []);

/** A selector from a config file may be empty or malformed, and then matches nothing.
 * @param {string} selector @param {ParentNode} root */
function matching(selector, root = document) {
  try {
    return [...root.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

/** Red, green, blue and alpha. @param {Element} element */
function backgroundOf(element) {
  const [red = 0, green = 0, blue = 0, alpha = 1] =
    getComputedStyle(element)
      .backgroundColor.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  return [red, green, blue, alpha];
}

/** The colour that shows through a transparent element. @param {Element} element */
const backdropOf = (element) =>
  lineageOf(element)
    .map(backgroundOf)
    .find((colour) => colour[3] > 0.5) ?? [255, 255, 255];

/** @param {EventTarget | null | undefined} target @returns {target is HTMLElement} */
function takesText(target) {
  if (target instanceof HTMLInputElement) return !/^(button|checkbox|radio|range|reset|submit)$/.test(target.type);
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("textarea, select"));
}

/** Scrolls as little as brings an area of the viewport into view. @param {Element} holder @param {() => Area} area */
function scrollToArea(holder, area) {
  if (isWithin(area(), viewportArea())) return;
  holder.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  if (isWithin(area(), viewportArea())) return;
  const [from, to] = [centreOf(viewportArea()), centreOf(area())];
  scrollBy({ left: to.x - from.x, top: to.y - from.y, behavior: "instant" });
}

/** The visible elements whose own text matches. @param {RegExp} pattern */
function saying(pattern) {
  const texts = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) {
    const { parentElement, nodeValue } = texts.currentNode;
    if (parentElement && pattern.test(nodeValue?.trim() ?? "") && isShown(parentElement)) found.push(parentElement);
  }
  return found;
}

/** Finds controls by the known sites' selectors, and by their labels when those fail. */
class Controls {
  /** @param {Record<string, Site>} sites */
  constructor(sites) {
    this.sites = sites;
  }

  /** The name of the site whose parts are in this page. */
  site() {
    const parts = ["board", "keypad", "notes"];
    return Object.keys(this.sites).find((name) => parts.some((part) => matching(this.sites[name][part]).length));
  }

  /** @param {string} part */
  selected(part) {
    return Object.values(this.sites).flatMap((site) => matching(site[part]));
  }

  /** @param {string} part */
  shown(part) {
    return this.selected(part).filter(isShown);
  }

  /** A small control that is no link, whose text or name has one of these words. @param {RegExp} words */
  labelled(words) {
    const named = matching("button, label, [role], [title], [aria-label]").filter((element) =>
      ["aria-label", "title", "id", "class"].some((name) => words.test(element.getAttribute(name) ?? "")),
    );
    return [...saying(words), ...named].find((element) => {
      const text = element.textContent?.trim() ?? "";
      const isLikely = text.length < 20 && !/auto|all|fill/i.test(text) && !element.closest("a[href]:not([href='#'])");
      return isLikely && isShown(element) && areaOf(element).height < 120;
    });
  }

  notes() {
    return this.shown("notes")[0] ?? this.labelled(/\b(notes?|pencil|candidates?)\b/i);
  }

  /** Whether the page says that notes mode is on, if it says. @param {Element | undefined} toggle */
  notesMode(toggle) {
    if (this.selected("notes_on").length) return true;
    if (!toggle) return null;
    const pressed = toggle.closest("[aria-pressed]")?.ariaPressed ?? toggle.closest("[aria-checked]")?.ariaChecked;
    const state = `${pressed} ${getComputedStyle(toggle, "::after").content} ${toggle.textContent}`;
    if (/\b(true|on)\b/i.test(state)) return true;
    return /\b(false|off)\b/i.test(state) || this.selected("notes").length ? false : null;
  }

  erase() {
    return this.shown("erase")[0] ?? this.labelled(/\b(eraser?|backspace)\b|⌫/i);
  }

  /** What ends a pause. The site's own button and a clock are toggles, so they are offered only during one. */
  resume() {
    const sheets = this.shown("paused");
    const known = sheets.length ? [...this.shown("pause"), ...sheets] : [];
    const signs = saying(/^(resume( game)?|(game )?paused)$/i);
    const clocks = signs.length ? saying(/^\d+:\d\d$/) : [];
    return [...known, ...signs, ...clocks].find((control) => this.isOnTop(control));
  }

  /** The keys 1 to 9: the largest digits off the board that are all set alike. @param {Area | null} board */
  keypad(board) {
    const known = this.shown("keypad");
    if (known.length === 9) return known;
    const keys = saying(/^[1-9]$/).filter((key) => !board || !overlapOf(areaOf(key), board));
    const fontSize = (/** @type {Element} */ key) => Number.parseFloat(getComputedStyle(key).fontSize);
    for (const size of [...new Set(keys.map(fontSize))].sort((a, b) => b - a)) {
      const alike = keys.filter((key) => fontSize(key) === size);
      const pad = [..."123456789"].flatMap((digit) => alike.find((key) => key.textContent?.trim()[0] === digit) ?? []);
      if (pad.length === 9) return pad;
    }
    return [];
  }

  /** The next button to press to be rid of a consent banner. It is never one that accepts. */
  consent() {
    const isAboutConsent = (/** @type {Element} */ button) =>
      lineageOf(button)
        .slice(1, 5)
        .some((holder) => holder !== document.body && /cookie|consent|privacy/i.test(holder.textContent ?? ""));
    const refusals =
      /^((reject|refuse|decline|deny)( all)?( cookies)?|(only )?(necessary|essential)( cookies| only)*)$/i;
    const labelled = (/** @type {RegExp} */ label) => saying(label).filter(isAboutConsent);
    const known = [...this.shown("consent_refuse"), ...this.shown("consent_options")];
    return [...known, ...labelled(refusals), ...labelled(/^(×|✕|close)$/i)].find((button) => this.isOnTop(button));
  }

  /** Whether a click on its middle would reach it. @param {Element} control */
  isOnTop(control) {
    const { x, y } = centreOf(areaOf(control));
    const hit = document.elementFromPoint(x, y);
    return Boolean(hit && (control.contains(hit) || hit.contains(control)));
  }

  /** The mistakes made and the number that ends the game, where the page counts them. */
  mistakes() {
    // biome-ignore lint/performance/useDomNodeTextContent: only shown text counts, with gaps between its blocks
    const text = document.body?.innerText ?? "";
    const labelled = /(?:mistakes?|errors?)\W{0,4}(\d+)\s*(?:\/|of)\s*(\d+)/i.exec(text);
    // A known site has the same count under a word of any language.
    const count = labelled ?? (this.site() ? /(?<![\d/])([0-3])\s*\/\s*(3)(?![\d/])/.exec(text) : null);
    return count && { made: Number(count[1]), fatal: Number(count[2]) };
  }

  /** Whatever looks like praise. Only what is new after the last digit counts as a win. */
  cheers() {
    const words =
      /congratulat|well done|excellent|you (have )?(win|won|solved|did it)|\b(solved|completed?)\b\W*(!|$)/i;
    const names = /\b(solved|congrat\w*|won|victory)\b/i;
    const marked = matching("[class]").filter((element) => names.test(element.classList.value) && isShown(element));
    const said = saying(words).map((element) => element.textContent ?? "");
    return [...said, ...marked.map((element) => names.exec(element.classList.value)?.[0] ?? "")];
  }
}
