// What the editor says of its puzzle.

import { isBlank } from "./puzzle.js";
import { capital } from "./words.js";

/** @import {Inspection} from "../shared/wire.js" */
/** @import {KeptDraft} from "./draft.js" */
/** @import {Speech} from "./speech.js" */
/** @typedef {{cage: Speech | null, isCaging: boolean, isSolving: boolean}} Mode `cage` is what the tool in hand says. */

/** @type {Record<Inspection["status"], Speech>} */
const VERDICTS = {
  solved: { title: "One solution", text: "This is a proper puzzle, ready to play.", tone: "good" },
  multiple: {
    title: "Several solutions",
    text: "Add more clues, or play it as it is: any valid completion wins. For setters, More has an analysis.",
  },
  unsolvable: { title: "No solution", text: "Nothing clashes, yet the puzzle cannot be completed.", tone: "warning" },
  invalid: {
    title: "The givens clash",
    text: "A red digit stands twice in a row, column or box, or breaks another rule.",
    tone: "warning",
  },
  undecided: {
    title: "Not checked to the end",
    text: "This puzzle takes long to check. Look for a missing clue or a wrong sum. If all is right, Play checks it to the end.",
  },
};
const CAGING = {
  title: "Draw a cage",
  text: "Choose its cells, and then type its sum. To fix a cage, choose one of its cells.",
};
const WELCOME = {
  title: "Type the givens",
  text: "Each digit moves on to the next cell, and Skip leaves one empty. Or paste a puzzle, or open a picture under More.",
};
const MOST_NAMED = 6;
const CHECKING = { title: "Checking the puzzle…", text: "" };
const MISSED_GIVEN = {
  title: "Several solutions",
  text: "A given may be missing. To add one, turn “Typing my own digits” off above the board, and type it.",
};
const UNCHECKED = { title: "Not checked yet", text: "The puzzle is checked and saved as soon as the server answers." };

/**
 * The wrong entries of a pictured page. There is no list while a given is in doubt. They are shown even if red dots are
 * off, since finding them is why the picture was taken.
 * @param {KeptDraft} kept
 */
export function mistakesIn({ current: { source, unsure, unsure_givens }, inspection }) {
  const hasSureGivens = source && !unsure_givens.length && unsure.every((cell) => source.doubts[cell]?.is_entry);
  return hasSureGivens && inspection.status === "solved" ? inspection.mistakes : undefined;
}

/**
 * @param {KeptDraft} kept
 * @param {Mode} mode
 * @returns {Speech}
 */
export function verdictOn(kept, mode) {
  const [speech, { unsure_notes, remark }] = [mainVerdict(kept, mode), kept.current];
  const cells = unsure_notes.length > MOST_NAMED ? `${unsure_notes.length} cells` : unsure_notes.join(", ");
  const notes = cells && `The notes in ${cells} could not be made out, and are left out.`;
  // The reader's remark may quote a rule that we do not use, so it stays for as long as the puzzle does.
  const text = [remark && `${capital(remark)}.`, speech.text, notes].filter(Boolean).join(" ");
  return { ...speech, text, tone: remark && speech.tone === "good" ? "hint" : speech.tone };
}

/**
 * @param {KeptDraft} kept
 * @param {Mode} mode
 * @returns {Speech}
 */
function mainVerdict(kept, { cage, isCaging, isSolving }) {
  const [{ position, source, unsure, unsure_sums, unsure_givens }, { fault, status, clashes }] = [
    kept.current,
    kept.inspection,
  ];
  const [verdict, mistakes] = [VERDICTS[status], mistakesIn(kept)];
  if (cage && unsure_sums.length) {
    return {
      ...cage,
      text: "This cage was hard to read. Check it against the picture, then press Set cage.",
      tone: "hint",
    };
  }
  if (cage) return cage;
  if (kept.isDelayed) return UNCHECKED;
  if (isBlank(position) && !unsure.length && !kept.current.unfinished_regions) return isCaging ? CAGING : WELCOME;
  if (!kept.isInspected) return CHECKING;
  if (unsure_sums.length) {
    const text = `Check ${unsure_sums.map((cell) => `the cage at ${cell}`).join(", ")} against the picture. To confirm or fix one, choose “Draw or fix cages” under More.`;
    return { title: "A cage was hard to read", text, tone: "hint" };
  }
  const culprit = position.constraints?.length || kept.current.unfinished_regions ? "rules" : "cages";
  if (fault) return { title: `The ${culprit} do not work`, text: `${capital(fault)}.`, tone: "warning" };
  if (isCaging && status === "multiple") return CAGING;
  if (isSolving) return { ...verdict, text: status === "solved" ? "This is the only one." : "This is one of them." };
  if (unsure.length) {
    const text = `The cells with a ? were hard to read (${unsure.length}). Pick or type what stands in each, or Erase for none.`;
    return { title: `${verdict.title}, as read so far`, text, tone: "hint" };
  }
  if (unsure_givens.length) {
    const text = `The picture does not show whether the digits with a ? (${unsure_givens.length}) are givens or were entered. Check each.`;
    return { title: `${verdict.title}, as read so far`, text, tone: "hint" };
  }
  if (mistakes?.length) {
    const title = mistakes.length > 1 ? `${mistakes.length} mistakes` : "One mistake";
    return { title, text: `The puzzle needs another digit in ${mistakes.join(", ")}.`, tone: "warning" };
  }
  if (clashes.length && status !== "invalid") {
    const text = `See ${clashes.join(", ")}. Fix the entry, or it comes into the game as a mistake.`;
    return { title: "An entry clashes", text, tone: "warning" };
  }
  if (source && status === "multiple") return MISSED_GIVEN;
  const hasRightEntries = mistakes && position.digits !== position.givens;
  return hasRightEntries ? { title: "No mistake", text: "Every entry is right.", tone: "good" } : verdict;
}
