// Draws the editor's board, strip, buttons and keypad.

import { sizeOf } from "../shared/symbols.js";
import { offerOf } from "./analysis.js";
import { showAvailable, showSwitches } from "./controls.js";
import { one, setText } from "./dom.js";
import { drawKeypad, drawModes } from "./keypad.js";
import { emptyPosition, isBlank, isClassic, isFamiliar } from "./puzzle.js";
import { mistakesIn } from "./verdict.js";
import { counted } from "./words.js";

/** @import {Editor} from "./editor.js" */

/** @param {Editor} editor */
export function drawEditor(editor) {
  const { root, draft, kept, isSolving, toolName, analysed } = editor;
  editor.board.fit(sizeOf(draft.position.digits));
  editor.board.selection.allowsMany = toolName === "regions" || toolName === "clues";
  const count = draft.position.givens.replaceAll(".", "").length;
  const cages = draft.position.cages?.length ?? 0;
  const unsure = [...draft.unsure, ...draft.unsure_sums, ...draft.unsure_givens];
  const judged = kept.isInspected ? { clash: kept.inspection.clashes, mistake: mistakesIn(kept) } : {};
  const flags = isSolving ? {} : { ...judged, unsure, picked: editor.tool?.picked, spare: analysed?.redundant ?? [] };
  // The true candidates of a proper puzzle are its solution, which is shown only on request.
  const candidates = analysed?.solutions !== 1 && analysed?.true_candidates && { notes: analysed.true_candidates };
  const isPainted = toolName === "regions" || draft.unfinished_regions;
  const look = isPainted ? { ...editor.look, regions: editor.regions.regions } : editor.look;
  // While regions are painted, each cell shows the number of its own.
  const numbers = toolName === "regions" && {
    ...emptyPosition(editor.board.size),
    digits: editor.regions.labels,
    flags: {},
  };
  editor.board.draw({ ...draft.position, digits: editor.shownDigits(), look, flags, ...candidates, ...numbers });
  const offer = one(root, "[data-command=add-suggested]");
  offer.hidden = !analysed?.suggestion || Boolean(toolName);
  if (analysed?.suggestion) setText(offer, offerOf(analysed.suggestion));
  const kind = isFamiliar(look) ? "" : look.name;
  setText(
    one(root, ".filled"),
    [kind, counted(count, "given"), cages && counted(cages, "cage")].filter(Boolean).join(", "),
  );
  root.dataset.tool = toolName ?? "";
  const tools = Object.fromEntries(["cages", "regions", "clues"].map((name) => [name, name === toolName]));
  showSwitches(root, {
    ...tools,
    "take-cells": editor.cages.takesCells,
    solve: isSolving,
    analyse: editor.analysis.isOn,
    entries: editor.writesEntries,
  });
  // Copying gives a line of digits, which cannot hold any rules.
  one(root, "[data-command=copy]").hidden = !isClassic(draft.position) && !isSolving;
  const solve =
    !isBlank({ ...draft.position, digits: draft.position.givens }) && kept.isInspected && !!kept.inspection.solution;
  const play = solve || (kept.isInspected && kept.inspection.status === "undecided");
  const [undo, redo] = editor.history.map((drafts) => drafts.length > 0);
  showAvailable(root, { play, hint: play, solve, undo, redo });
}

/** Draws the keypad, and names the mode that says what it does. @param {Editor} editor */
export function drawEditorKeys(editor) {
  const { tool, board } = editor;
  const kind = editor.holdsEntry(board.selected) ? "mine" : "given";
  if (tool) drawKeypad(editor.root, tool === editor.cages ? 9 : board.size, "tool", (digit) => tool.key(digit));
  else drawKeypad(editor.root, board.size, kind, () => ({ caption: kind }));
  const modes = { mine: "Typing my own digits", given: "Changing a given" };
  drawModes(editor.root, [tool?.mode ?? (editor.writesEntries && modes[kind])]);
}
