// Exports everything that is stored to one file, and imports such a file.

import { download, request } from "./api.js";
import { all, one, toast } from "./dom.js";
import { host } from "./host.js";
import { adopt } from "./preferences.js";

/** @import {Home, Restored} from "../shared/wire.js" */

/** @param {HTMLElement} root */
export function offerBackup(root) {
  const chooser = /** @type {HTMLInputElement} */ (one(root, ".backup input"));
  for (const button of all(root, ".export")) button.addEventListener("click", () => download("backup").catch(toast));
  for (const button of all(root, ".import")) button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length)
      await request("POST", "backup", chooser.files[0])
        .then((/** @type {Restored} */ { restored }) => showRestored(restored))
        .catch(toast);
    chooser.value = "";
  });
}

/**
 * Warns the player if the browser may erase the games, or if they are in Safari and not in the installed app.
 * @param {HTMLElement} root
 * @param {Home} home
 */
export async function warnOfRisk(root, { games, saves, drafts }) {
  const hasGames = games.length + saves.length + drafts.length > 0;
  const risk = await host.riskToGames(hasGames);
  one(root, ".risk").hidden = !risk;
  one(root, ".risk p").textContent = risk;
  one(root, hasGames ? ".risk .import" : ".risk .export").hidden = true;
}

/** @param {string} outcome */
export async function showRestored(outcome) {
  toast(outcome);
  adopt((await request("GET", "home")).preferences);
  history.replaceState(null, "", "#/");
  dispatchEvent(new HashChangeEvent("hashchange"));
}
