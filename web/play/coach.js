// The start screen's button that starts the coach, and its list of what the coach lacks.

import { request } from "./api.js";
import { make, one, toast } from "./dom.js";

/** @import {Home} from "../shared/wire.js" */
/** @import {Finding} from "./types.js" */

/** The doctor takes seconds, so it is asked once. @type {Promise<string[]> | undefined} */
let missing;

/**
 * @param {HTMLElement} root
 * @param {Home} home
 */
export function offerCoach(root, home) {
  const [button, box] = [one(root, ".coach"), one(root, ".missing")];
  const show = (/** @type {string[]} */ faults) => {
    box.hidden = !faults.length;
    one(box, "ul").replaceChildren(...faults.map((fault) => make("li", {}, forPage(fault))));
  };
  if (home.checks_setup) missing ??= examine().catch(() => []);
  missing?.then(show);
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    toast("Starting the coach…");
    try {
      await request("POST", "coach", { site: "sudoku.com" });
      toast("The coach is open, in a window of its own.");
      missing = Promise.resolve([]);
    } catch (failure) {
      toast("");
      missing = Promise.resolve([failure instanceof Error ? failure.message : String(failure)]);
    }
    show(await missing);
    button.ariaBusy = null;
  });
}

async function examine() {
  /** @type {Finding[]} */
  const findings = await request("POST", "doctor", {});
  // A driver is downloaded when it is first needed.
  const faults = findings.filter(({ check, ok }) => !ok && check !== "driver");
  return faults.map(({ detail }) => `The coach is not ready. ${detail}.`);
}

/**
 * The doctor's messages name only a flag, which is enough in a terminal. On the page we add the command.
 * @param {string} fault
 */
function forPage(fault) {
  return fault.replace(/with (--[a-z]+)/, "with `sudoku-pilot coach $1`").replace(/`(.*?)`/g, "“$1”");
}
