// Reads a PDF page by page. The player sees how far that has come, and may stop it and keep what was found.

import { Failure, request } from "./api.js";
import { one, setText } from "./dom.js";
import { counted } from "./words.js";

/** @import {Draft, Imported, PageGrids, PdfPage} from "../shared/wire.js" */

/** A page that takes longer than this is given up. It includes the first download of the library that draws it. */
const PATIENCE_MS = 90_000;
/** As many as the server offers of one file. */
const MOST_PUZZLES = 1000;

/** @param {Blob} file */
export const isPdf = async (file) => (await file.slice(0, 32).text()).trimStart().startsWith("%PDF-");

/** @param {Blob} file @returns {Promise<Imported>} */
export async function readBook(file) {
  const [card, book] = [one(document, "#book"), new Book(file)];
  one(card, "button").onclick = () => book.stop();
  const showProgress = () => {
    const place = book.pages ? `Page ${book.read + 1} of ${book.pages}` : "Opening the PDF";
    setText(one(card, "span"), `${place}: ${counted(book.drafts.length, "puzzle")} so far`);
    one(card, "progress").setAttribute("value", String(book.read / (book.pages || 1)));
  };
  card.hidden = false;
  try {
    do showProgress();
    while (await book.readPage());
  } finally {
    card.hidden = true;
  }
  if (!book.drafts.length) throw new Error(["No puzzle was read from this PDF.", ...book.remarks()].join(" "));
  /** @type {Imported} */
  const imported = await request("POST", "collections", book.drafts);
  return { ...imported, warning: [...book.remarks(), imported.warning ?? []].flat().join(" ") || null };
}

class Book {
  /** @type {Draft[]} */
  drafts = [];
  /** How many pages it has, once that is known, and how many have been read. */
  pages = 0;
  read = 0;
  #solutions = 0;
  /** @type {{page: number, reason: string}[]} */
  #faults = [];
  #stopper = new AbortController();

  /** @param {Blob} file */
  constructor(file) {
    this.file = file;
  }

  stop() {
    this.#stopper.abort();
  }

  /** Reads the next page, and tells whether to go on. */
  async readPage() {
    const number = this.read + 1;
    const timer = setTimeout(() => {
      this.#faults.push({ page: number, reason: "it takes too long to draw" });
      this.stop();
    }, PATIENCE_MS);
    try {
      /** @type {PdfPage} */
      const page = await request("POST", `pdf/${number}`, this.file, this.#stopper.signal);
      this.pages = page.pages;
      await this.#readGrids(page, number);
      this.read = number;
      return number < page.pages_to_read && this.drafts.length <= MOST_PUZZLES && !this.#stopper.signal.aborted;
    } catch (failure) {
      if (this.#stopper.signal.aborted) return false;
      // A file that cannot even be opened fails as a whole.
      if (!this.pages || !(failure instanceof Failure)) throw failure;
      this.#faults.push({ page: number, reason: failure.message.replace(/\.$/, "") });
      this.read = number;
      return number < this.pages && failure.status > 0;
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {PdfPage} drawn @param {number} page */
  async #readGrids({ png, is_complete }, page) {
    const picture = new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]);
    /** @type {PageGrids} */
    const { drafts, solutions, refusals } = await request("POST", "grids", picture);
    this.drafts.push(...drafts);
    this.#solutions += solutions;
    this.#faults.push(...refusals.map((reason) => ({ page, reason })));
    if (!is_complete) this.#faults.push({ page, reason: "a part of it cannot be drawn" });
  }

  /** Sentences on all that was left out. */
  remarks() {
    const [first, pages] = [this.#faults[0], new Set(this.#faults.map(({ page }) => page))];
    const others = pages.size > 1 ? ` So was something on ${counted(pages.size - 1, "more page")}.` : "";
    return [
      this.read < this.pages && `Only ${this.read} of the ${this.pages} pages were read.`,
      first && `Something on page ${first.page} was left out: ${first.reason}.${others}`,
      this.#solutions > 0 && `Passed over ${counted(this.#solutions, "solution")}.`,
    ].filter((remark) => typeof remark === "string");
  }
}
