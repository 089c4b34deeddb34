// The choice of competition and team, wherever a game can start.

import { fromTemplate, one } from "./dom.js";

/** @import {Summary} from "../shared/wire.js" */

/**
 * Puts the form on a screen.
 * @param {HTMLElement} root
 * @returns {() => Pick<Summary, "competition" | "players">} Reads the form, or throws what is missing.
 */
export function rulesForm(root) {
  const form = one(root, ".rules");
  form.append(fromTemplate("rules-form"));
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (one(form, `[name=${name}]`));
  return () => {
    const competition = field("competition").checked;
    if (!(competition && field("team").checked)) return { competition, players: [] };
    const lines = field("players").value.split("\n");
    const players = lines.map((name) => name.trim()).filter(Boolean);
    if (players.length >= 2) return { competition, players };
    field("players").focus();
    throw new Error("A team needs two names or more, one to a line.");
  };
}
