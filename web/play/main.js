// Shows the screen that the address names.

import { Failure, request } from "./api.js";
import { showRestored } from "./backup.js";
import { cameraScreen } from "./camera.js";
import { ask } from "./dialogs.js";
import { alarm, around, dropStrayClicks, endToastsOnInput, isTyping, one, toast } from "./dom.js";
import { drillScreen } from "./drill.js";
import { editorScreen } from "./editor.js";
import { gameScreen } from "./game.js";
import { host } from "./host.js";
import { acceptPuzzles, bring } from "./intake.js";
import { practiceScreen } from "./practice.js";
import { adopt } from "./preferences.js";
import { progressScreen } from "./progress.js";
import { reviewScreen } from "./review.js";
import { startScreen } from "./start.js";

/** @import {Home, Imported} from "../shared/wire.js" */

const RETRY_MS = 2000;
const EDITOR = "#/enter";

let started = false;
/** `showing` ends the screen that is shown, and `coming` ends the one that was last asked for. */
let [showing, coming] = [new AbortController(), new AbortController()];
/** @type {{root: HTMLElement, focus: () => void, receive?: (arrival: Imported) => void} | null} */
let screen = null;
/** What was brought in, on its way to the editor. @type {Imported | null} */
let arrival = null;

/** @param {AbortSignal} signal */
async function build(signal) {
  /** @type {Home} */
  const home = await request("GET", "home");
  if (!started) {
    started = true;
    adopt(home.preferences);
    acceptPuzzles(home.max_upload, receive);
    host.settle({ home, bring, toast });
  }
  if (!location.hash) history.replaceState(null, "", home.landing);
  const [, name, id, seed] = /^#\/(\w+)(?:\/([\w-]+))?(?:\/(\d{1,19}))?$/.exec(location.hash) ?? [];
  const isGame = /^[0-9a-f]{16}$/.test(id);
  if (name === "game" && isGame) return gameScreen(id, signal);
  if (name === "review" && isGame) return reviewScreen(id, signal);
  if (name === "drill" && id) return drillScreen(id, seed, signal);
  if (name === "camera") return cameraScreen(signal);
  if (name === "practice") return practiceScreen(home);
  if (name === "progress") return progressScreen();
  return location.hash === EDITOR ? editorScreen(arrival, signal) : startScreen(home);
}

/** The old screen keeps working until the new one is there, which takes a while if the server is down. */
async function route() {
  if (coming !== showing) coming.abort();
  coming = new AbortController();
  const { signal } = coming;
  try {
    const next = await build(signal);
    if (signal.aborted) return;
    showing.abort();
    [screen, arrival, showing] = [next, null, coming];
    alarm("");
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const [notices, toasts] = [one(document, "#notices"), one(document, "#toast")];
    one(document, "#screen").replaceChildren(screen.root);
    // Beside a board, an alarm lies over the words and a passing message over the board, so neither covers a button.
    (screen.root.querySelector(".speech") ?? document.body).append(notices);
    (screen.root.querySelector(".frame") ?? notices).append(toasts);
    scrollTo(0, 0);
    adopt();
    screen.focus();
  } catch (failure) {
    if (!signal.aborted) recover(failure, signal);
  }
}

/**
 * @param {unknown} failure
 * @param {AbortSignal} signal
 */
function recover(failure, signal) {
  if (!(failure instanceof Failure)) throw failure;
  if (failure.status && location.hash.length > "#/".length) {
    toast(failure);
    return location.replace("#/");
  }
  alarm(failure.message);
  setTimeout(() => signal.aborted || route(), RETRY_MS);
}

/** @param {Imported} brought */
function receive(brought) {
  if (brought.restored) showRestored(brought.restored);
  else if (brought.game) location.hash = `#/game/${brought.game}`;
  else if (screen?.receive) screen.receive(brought);
  else {
    if (location.hash.startsWith("#/game/")) toast("Your game is kept, on the start screen.");
    arrival = brought;
    location.hash = EDITOR;
  }
}

document.documentElement.dataset.host = host.name;
dropStrayClicks();
endToastsOnInput();
addEventListener("hashchange", route);
document.addEventListener("click", (event) => {
  const id = around(event, "[data-opens]")?.dataset.opens;
  if (id) ask(id);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "?" && !isTyping(event) && !document.querySelector("dialog[open]")) ask("help");
});
// support.js has found this browser too old, and has said so.
if (!document.documentElement.dataset.tooOld) route();
