// The dialog that makes a book of new puzzles to print.

import { download, request } from "./api.js";
import { ask } from "./dialogs.js";
import { make, one, setText } from "./dom.js";
import { capital, LEVELS } from "./words.js";

const MOST_PUZZLES = 200;
/** A title is traced at this many pixels to the font's size, which prints at nearly 400 dots an inch. */
const EM = 96;

/**
 * Shows the dialog. Closing it stops the work.
 * @param {[title: string, variants: string[]][]} kinds The first of these and of the sizes is offered.
 * @param {number[]} sizes
 */
export async function offerBook(kinds, sizes) {
  const form = /** @type {HTMLFormElement} */ (one(document, "#booklet .order"));
  const [status, apart, go] = ["[role=status]", ".apart", ".primary"].map((part) => one(form, part));
  const closing = new AbortController();
  const amount = (/** @type {string} */ name, /** @type {number} */ rank) =>
    make("label", {}, capital(name), numberField(name, rank ? 0 : 4));
  if (!form.elements.namedItem("easy")) one(form, ".amounts").append(...Object.keys(LEVELS).map(amount));
  one(form, "[name=kind]").replaceChildren(...kinds.map(([title, variants]) => new Option(title, variants.join())));
  one(form, "[name=size]").replaceChildren(...sizes.map((size) => new Option(`${size}×${size}`, String(size))));
  setText(status, "");
  apart.hidden = true;
  const tell = (/** @type {string} */ text) => closing.signal.aborted || setText(status, text);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (go.ariaDisabled === "true") return;
    [go.ariaDisabled, apart.hidden] = ["true", true];
    try {
      const fields = new FormData(form);
      const book = await compose(fields, tell, closing.signal);
      const save = (/** @type {string} */ part) => download("workshop/book", { ...book, part });
      await save(fields.get("solutions") === "back" ? "both" : "puzzles");
      // A browser may block a second download that no click has asked for.
      apart.hidden = fields.get("solutions") !== "apart";
      apart.onclick = () => save("solutions").catch((failure) => tell(failure.message));
      tell("The book is in your downloads.");
    } catch (failure) {
      tell(failure instanceof Error ? failure.message : String(failure));
    }
    go.ariaDisabled = null;
  };
  await ask("booklet");
  closing.abort();
}

/**
 * @param {string} name
 * @param {number} value
 */
function numberField(name, value) {
  return Object.assign(document.createElement("input"), { name, inputMode: "numeric", value: String(value) });
}

/**
 * Has the puzzles made, and gives all that the server needs to lay them out.
 * @param {FormData} fields
 * @param {(progress: string) => void} tell
 * @param {AbortSignal} signal
 */
async function compose(fields, tell, signal) {
  const recipe = { size: Number(fields.get("size")), variants: String(fields.get("kind")).split(",") };
  const amounts = Object.keys(LEVELS).map((level) => /** @type {const} */ ([level, Number(fields.get(level))]));
  const total = amounts.reduce((sum, [, amount]) => sum + amount, 0);
  if (amounts.some(([, it]) => !Number.isInteger(it) || it < 0) || total < 1 || total > MOST_PUZZLES) {
    throw new Error(`Write a whole number for each level, and 1 to ${MOST_PUZZLES} puzzles in all.`);
  }
  const puzzles = [];
  // The hardest come first here, so that a level which this kind cannot have fails at once.
  for (const level of amounts.flatMap(([level, amount]) => Array(amount).fill(level)).reverse()) {
    tell(`Making puzzle ${puzzles.length + 1} of ${total}…`);
    puzzles.unshift([level, await request("POST", "workshop/puzzle", { level, ...recipe }, signal)]);
  }
  const title = String(fields.get("heading")).trim();
  return {
    title,
    lettering: trace(title),
    paper: fields.get("paper"),
    per_page: Number(fields.get("per_page")),
    puzzles,
  };
}

/**
 * The shapes of a text in the browser's fonts, as a rectangle for each run of dark pixels. A PDF's own fonts have Western
 * letters only.
 * @param {string} text
 */
function trace(text) {
  const canvas = make("canvas", { height: 2 * EM });
  const pen = canvas.getContext("2d");
  if (!pen || !text) return null;
  const font = `bold ${EM}px sans-serif`;
  pen.font = font;
  const width = Math.ceil(pen.measureText(text).width) + 1;
  // Resizing a canvas resets its font.
  canvas.width = width;
  pen.font = font;
  const baseline = 1.35 * EM;
  pen.fillText(text, 0, baseline);
  const { data } = pen.getImageData(0, 0, width, canvas.height);
  const isDark = (/** @type {number} */ x, /** @type {number} */ y) => x < width && data[4 * (y * width + x) + 3] > 127;
  const outlines = [];
  for (let y = 0; y < canvas.height; y++) {
    for (let x = 0; x < width; x++) {
      const start = x;
      while (isDark(x, y)) x++;
      if (x === start) continue;
      const [left, right, top, foot] = [start, x, y - baseline, y + 1 - baseline].map((it) => +(it / EM).toFixed(3));
      outlines.push([
        [left, top],
        [right, top],
        [right, foot],
        [left, foot],
      ]);
    }
  }
  return { width: width / EM, outlines };
}
