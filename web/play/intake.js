// Puzzles that are pasted, dropped or opened, on any screen. The server reads them; no game is touched.

import { request } from "./api.js";
import { isPdf, readBook } from "./book.js";
import { around, isTyping, one, toast } from "./dom.js";
import { shrunk } from "./shrink.js";

/** @import {Imported} from "../shared/wire.js" */

/** The largest upload in bytes, and the function that receives what was imported. */
let intake = { limit: 0, receive: (/** @type {Imported} */ _) => {} };

/** @param {Blob | string | undefined} content */
export async function bring(content) {
  const file = content instanceof Blob ? content : new Blob([content ?? ""]);
  if (!file.size) return toast("That is empty: bring a puzzle as text, as a file or as a picture.");
  toast("");
  showReading(file);
  const sent = await shrunk(file);
  if (sent.size > intake.limit) toast(`That is too large: a file may have ${intake.limit >> 20} MiB.`);
  else if (await isPdf(sent)) await readBook(sent).then(intake.receive).catch(toast);
  else await request("POST", "import", sent).then(intake.receive).catch(toast);
  showReading(null);
}

/**
 * @param {number} limit
 * @param {(arrival: Imported) => void} receive
 */
export function acceptPuzzles(limit, receive) {
  intake = { limit, receive };
  /** @param {DataTransfer | null} data */
  const contentOf = (data) => data?.files[0] ?? data?.getData("text/plain");
  const chooser = /** @type {HTMLInputElement} */ (one(document, "#file"));

  document.addEventListener("paste", (event) => {
    if (isTyping(event) && !around(event, ".editor .pasting")) return;
    event.preventDefault();
    bring(contentOf(event.clipboardData));
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("dragstart", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    bring(contentOf(event.dataTransfer));
  });
  document.addEventListener("submit", (event) => {
    const form = around(event, ".editor .pasting");
    if (!form) return;
    event.preventDefault();
    bring(/** @type {HTMLInputElement} */ (one(form, "input")).value);
  });
  document.addEventListener("click", (event) => {
    const { opensFile, capture } = around(event, "[data-opens-file]")?.dataset ?? {};
    if (opensFile === undefined) return;
    if (capture) chooser.setAttribute("capture", capture);
    else chooser.removeAttribute("capture");
    Object.assign(chooser, { accept: opensFile }).click();
  });
  chooser.addEventListener("change", async () => {
    await bring(chooser.files?.[0]);
    chooser.value = "";
  });
}

/** @param {Blob | null} file What the server is reading. */
function showReading(file) {
  const [card, isPicture] = [one(document, "#reading"), !!file?.type.startsWith("image/")];
  const preview = /** @type {HTMLImageElement} */ (one(card, "img"));
  URL.revokeObjectURL(preview.src);
  if (file && isPicture) preview.src = URL.createObjectURL(file);
  card.hidden = !isPicture;
  document.body.ariaBusy = String(!!file);
}
