// The player's games and techniques in figures.

import { request } from "./api.js";
import { confirmed } from "./dialogs.js";
import { fromTemplate, make, one, toast } from "./dom.js";
import { afterLevel, capital, duration } from "./words.js";

/** @import {ProgressReport} from "../shared/wire.js" */

export async function progressScreen() {
  const root = one(fromTemplate("progress-screen"), ".progress-page");
  const load = async () => draw(root, await request("GET", "progress"));
  one(root, ".erase").addEventListener("click", async () => {
    const detail = "Counts and best times cannot be brought back. Your saved games stay.";
    if (await confirmed("Erase your progress?", detail, "Erase"))
      await request("DELETE", "progress").then(load).catch(toast);
  });
  await load();
  return { root, focus: () => one(root, "h1").focus({ preventScroll: true }) };
}

/**
 * @param {HTMLElement} root
 * @param {ProgressReport} progress
 */
function draw(root, { games, techniques, extra_techniques, variant_techniques }) {
  const levels = games.filter(({ kind, finished }) => kind === "classic" || finished);
  const records = levels.map(({ kind, level, finished, won, best_ms }) =>
    row(capital(level) + afterLevel(kind), finished, won, best_ms === null ? "–" : duration(best_ms)),
  );
  const met = [...techniques, ...extra_techniques, ...variant_techniques].filter(
    ({ shown, found }) => shown + found > 0,
  );
  const tallies = met.map(({ name, title, shown, found }) =>
    row(make("a", { href: `#/drill/${name}` }, title), shown, found),
  );
  one(root, "#records tbody").replaceChildren(...records);
  one(root, "#tallies tbody").replaceChildren(...tallies);
  one(root, "#tallies table").hidden = !met.length;
  one(root, "#tallies .none").hidden = met.length > 0;
}

/**
 * @param {Node | string} name
 * @param {(number | string)[]} figures
 */
const row = (name, ...figures) =>
  make("tr", {}, make("th", { scope: "row" }, name), ...figures.map((figure) => make("td", {}, String(figure))));
