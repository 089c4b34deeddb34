// The course, and every other technique that can be practised.

import { request } from "./api.js";
import { fromTemplate, make, one } from "./dom.js";
import { capital, standingOf } from "./words.js";

/** @import {Home, ProgressReport, Standing} from "../shared/wire.js" */

/** @param {Home} home */
export async function practiceScreen({ suggestion }) {
  /** @type {ProgressReport} */
  const { techniques, extra_techniques, variant_techniques } = await request("GET", "progress");
  const root = one(fromTemplate("practice-screen"), ".practice");
  for (const standing of [...techniques, ...extra_techniques, ...variant_techniques]) {
    one(root, `#${standing.branch ?? "beyond"} .techniques`).append(card(standing, standing.name === suggestion.name));
  }
  return { root, focus: () => one(root, ".is-next").focus({ preventScroll: true }) };
}

/**
 * @param {Standing} standing
 * @param {boolean} isNext
 */
function card(standing, isNext) {
  const detail = `${isNext ? "Learn next" : capital(standing.level)} · ${standingOf(standing)}`;
  const parts = [make("strong", {}, standing.title), make("small", {}, detail)];
  const link = make("a", { className: "card", href: `#/drill/${standing.name}` }, ...parts);
  link.classList.toggle("is-next", isNext);
  link.classList.toggle("is-learned", !standing.to_go);
  return make("li", {}, link);
}
