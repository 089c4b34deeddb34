// One cell of the board: its digit, its small digits, and what a screen reader says of it.

import { digitsIn, nameOf, placeOf } from "../shared/symbols.js";
import { inSpokenWords } from "../shared/tell.js";
import { make, setText } from "./dom.js";

/** @import {Cage, Candidate, Drawing, Look, Scene} from "../shared/wire.js" */

/**
 * What to draw. Lists of cells hold names like "r1c2".
 * @typedef {object} Picture
 * @property {string} givens
 * @property {string} digits
 * @property {Look} look
 * @property {Cage[]} [cages]
 * @property {string[] | null} [notes] The candidates. Without them, the pencil marks are drawn.
 * @property {string[]} [corner]
 * @property {string[]} [centre]
 * @property {string[]} [bad_guesses]
 * @property {Candidate[]} [struck]
 * @property {(Candidate & {colour: string})[]} [tints]
 * @property {Map<string, number>} [waiting] The digits that the server has yet to save.
 * @property {(string | null)[]} [marks]
 * @property {Partial<Record<keyof typeof FLAGS, string[]>>} flags
 * @property {Scene | null} [scene]
 */

/** The states of a cell, by class name, as a screen reader says them. */
const FLAGS = {
  clash: "clashes",
  mistake: "mistake",
  guess: "guess",
  unsure: "read with doubt",
  picked: "chosen",
  spare: "can be spared",
};

/** The small digits that each cell shows now. @type {WeakMap<HTMLElement, string>} */
const drawnIn = new WeakMap();

/** The numbers from 1 to this one. @param {number} last */
export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** @param {number} index @param {number} size */
export function makeCell(index, size) {
  const small = (/** @type {string} */ className) =>
    make("span", { className, ariaHidden: "true" }, ...upTo(size).map(() => make("i")));
  const digit = make("span", { className: "digit", ariaHidden: "true" });
  const parts = [digit, small("notes"), small("centre"), small("upper"), small("lower")];
  const cell = make("div", { className: "cell", role: "gridcell", id: nameOf(index, size) }, ...parts);
  const [row, column] = placeOf(cell.id);
  cell.style.setProperty("--wave", String(row + column));
  return cell;
}

/**
 * @param {HTMLElement} cell
 * @param {number} index
 * @param {Picture} picture
 */
export function drawCell(cell, index, picture) {
  const { givens, digits, notes, marks, flags } = picture;
  const digit = digitsIn(digits[index]).join("");
  const [given, mark, waiting] = [givens[index] !== ".", marks?.[index] ?? "", picture.waiting?.get(cell.id)];
  setText(cell.children[0], digit);
  cell.classList.toggle("given", given);
  Object.assign(cell.dataset, { colour: mark, waiting: waiting ?? "" });

  const [row, column] = placeOf(cell.id);
  const said = [`Row ${row + 1}, column ${column + 1}: ${digit || "empty"}`, given && "given"];
  said.push(...partInRules(cell.id, picture).map(inSpokenWords));
  said.push(...drawSmallDigits(cell, (list) => digitsIn(digit ? "" : (list?.[index] ?? "")), picture));
  for (const [flag, words] of /** @type {[keyof typeof FLAGS, string][]} */ (Object.entries(FLAGS))) {
    said.push(cell.classList.toggle(flag, !!flags[flag]?.includes(cell.id)) && words);
  }
  said.push(...partInHint(cell.id, picture.scene?.lit));
  cell.classList.toggle("pencilled", !notes);
  cell.classList.toggle("blank", !digit);
  cell.ariaLabel = [...said, mark && `marked ${mark}`, waiting && `${waiting} not saved yet`]
    .filter(Boolean)
    .join(", ");
}

/**
 * What a screen reader should say of the rules that are drawn in a cell.
 * @param {string} cell
 * @param {Picture} picture
 */
function partInRules(cell, { cages = [], look }) {
  const cage = cages.find(({ cells }) => cells.includes(cell));
  const pieces = Object.entries(look.houses).filter(
    ([name, cells]) => name.startsWith("region") && cells?.includes(cell),
  );
  return [
    ...pieces.map(([name]) => `in ${name}`),
    ...(cage ? [`in the cage of ${cage.sum} at ${cage.cells.join(", ")}`] : []),
    ...look.clues.filter(([, cells]) => cells.includes(cell)).map(([name]) => `part of ${name}`),
  ];
}

/**
 * What a screen reader should say of the hint's drawing in a cell.
 * @param {string} cell
 * @param {Drawing} [drawing]
 */
function partInHint(cell, drawing) {
  if (!drawing) return [];
  const removed = drawing.ban.flatMap((ban) => (ban.cell === cell ? ban.digit : [])).join(" ");
  const isPart = [drawing.targets, drawing.summed, drawing.cells].some((cells) => cells.includes(cell));
  return [
    isPart && "part of the hint",
    drawing.shaded.includes(cell) && "ruled out",
    removed && `hint removes ${removed}`,
  ];
}

/**
 * Draws a cell's candidates or pencil marks, and returns what a screen reader should say of them.
 * @param {HTMLElement} cell
 * @param {(list?: string[] | null) => number[]} own Takes this cell's digits from a list.
 * @param {Picture} picture
 */
function drawSmallDigits(cell, own, { look, notes, corner, centre, bad_guesses, struck = [], tints = [] }) {
  const [candidates, bad] = [own(notes), own(bad_guesses)];
  const [inCorners, inCentre] = notes ? [[], []] : [own(corner), own(centre)];
  const removed = struck.flatMap((it) => (it.cell === cell.id ? it.digit : []));
  const around = upTo(look.size).filter((digit) => [...candidates, ...inCorners, ...bad].includes(digit));
  // Corner marks take a row at the top and a row at the foot, so that the centre stays free however many there are.
  const inRows = notes ? [] : around;
  const inUpper = Math.max(Math.min(inRows.length, 2), Math.ceil(inRows.length / 2));
  const shown = tints.filter((it) => it.cell === cell.id && [...around, ...inCentre].includes(it.digit));
  const write = (/** @type {Element} */ element, digit = 0) => {
    element.setAttribute("data-digit", String(digit || ""));
    element.classList.toggle("bad", bad.includes(digit) || removed.includes(digit));
    element.setAttribute("data-tint", shown.find((it) => it.digit === digit)?.colour ?? "");
  };
  // A large board has thousands of small digits, and a move changes few of them.
  const contents = JSON.stringify([Boolean(notes), around, inCentre, bad, removed, shown]);
  if (drawnIn.get(cell) !== contents) {
    drawnIn.set(cell, contents);
    // Each candidate has a fixed place in the cell, which is where hints draw it too.
    const inPlaces = upTo(look.size).map((digit) => (notes && around.includes(digit) ? digit : 0));
    for (const [part, digits] of [inPlaces, inCentre, inRows.slice(0, inUpper), inRows.slice(inUpper)].entries()) {
      const group = cell.children[part + 1];
      // The browser would otherwise lay out every empty place again at each key.
      group.toggleAttribute("hidden", !digits.some(Boolean));
      for (const [place, element] of [...group.children].entries()) write(element, digits[place]);
    }
  }
  cell.style.setProperty("--in-centre", String(inCentre.join(look.size > 9 ? " " : "").length));
  const lists = { candidates, "corner marks": inCorners, "centre marks": inCentre, "bad guess": bad, removed };
  return [
    ...Object.entries(lists).map(([name, digits]) => (digits.length ? `${name} ${digits.join(" ")}` : "")),
    ...shown.map(({ digit, colour }) => `${digit} in ${colour}`),
  ];
}
