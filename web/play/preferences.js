// The player's preferences. Any input that is named after one changes it.

import { Failure, NO_ANSWER, request } from "./api.js";
import { all, channel, guardUnsaved, toast } from "./dom.js";

/** @import {Preferences} from "../shared/wire.js" */

/** Filled in before the first screen is shown. */
export const preferences = /** @type {Preferences} */ ({});

const RETRY_MS = 500;

const otherTabs = channel("preferences");
const systemDark = matchMedia("(prefers-color-scheme: dark)");
let saving = Promise.resolve();
/** Whether changes are waiting for the server to come back. */
let isDelayed = false;
let isPrinting = false;

/** A printed page is light whatever the theme. */
export const isDark = () =>
  !isPrinting && (preferences.theme === "system" ? systemDark.matches : preferences.theme === "dark");

/**
 * Makes the page follow the preferences, and tells the screen with a "preferences" event.
 * @param {Partial<Preferences>} [changes]
 */
export function adopt(changes) {
  const { theme, accent, mark, input } = Object.assign(preferences, changes);
  Object.assign(document.documentElement.dataset, { theme, accent, mark, input, scheme: isDark() ? "dark" : "light" });
  for (const [name, value] of Object.entries(preferences)) {
    for (const field of /** @type {HTMLInputElement[]} */ (all(document, `input[name=${name}]`))) {
      field.checked = field.type === "radio" ? field.value === value : value === true;
    }
  }
  document.dispatchEvent(new Event("preferences"));
}

/** @param {Partial<Preferences>} changes */
export function save(changes) {
  Object.assign(preferences, changes);
  otherTabs.postMessage(changes);
  saving = saving.then(() => deliver(changes)).catch(toast);
}

/**
 * Sends changes, and goes on trying for as long as the server is away.
 * @param {Partial<Preferences>} changes
 */
async function deliver(changes) {
  for (;;) {
    try {
      await request("POST", "preferences", changes);
      isDelayed = false;
      return;
    } catch (failure) {
      isDelayed = failure instanceof Failure && failure.status === NO_ANSWER;
      if (!isDelayed) throw failure;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Tells whether the player is new to the names of cells, and notes that they no longer are. */
export function learnNames() {
  const isNew = !preferences.knows_names;
  if (isNew) save({ knows_names: true });
  return isNew;
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && Object.hasOwn(preferences, target.name))) return;
  save({ [target.name]: target.type === "radio" ? target.value : target.checked });
  adopt();
});
guardUnsaved(() => isDelayed);
otherTabs.addEventListener("message", ({ data }) => adopt(data));
systemDark.addEventListener("change", () => preferences.theme && adopt());
for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    isPrinting = type === "beforeprint";
    adopt();
  });
}
