// Sends the play page's requests to workers, which run the Rust routes as WebAssembly.

/** @import {Host} from "../play/types.js" */
/** @import {Answer, Question} from "./types.js" */

/** A worker that is started when it is needed, and again after a fault. */
class Line {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {"engine" | "reader" | "pdf"} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @param {Question} question
   * @param {AbortSignal} [signal] Stops the work, by ending the worker. What it had changed is then not stored.
   */
  ask(question, signal) {
    const answer = this.#queue.then(() => this.#exchange(question, signal));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {Question} question
   * @param {AbortSignal} [signal]
   */
  async #exchange(question, signal) {
    signal?.throwIfAborted();
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module", name: this.name });
    const worker = this.#worker;
    /** @type {Answer | null} */
    const answer = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve(null);
      signal?.addEventListener("abort", () => resolve(null));
      worker.postMessage(question);
    });
    // After a failure the worker may remember changes that were never stored, so we start a new one.
    if (!answer || answer.status >= 500) {
      worker.terminate();
      this.#worker = null;
    }
    if (!answer) throw new Error(`The ${this.name} did not start.`);
    return new Response(answer.body.length ? answer.body : null, answer);
  }
}

/** The reader is several times the size of the engine, so it is loaded later, and handles only imports and the
 * camera. The third worker draws PDFs, and is loaded only when one is opened. */
const [engine, reader, pdf] = [new Line("engine"), new Line("reader"), new Line("pdf")];
/** A second engine analyses drafts and makes books, so that saving a move never waits for that. */
const workshop = new Line("engine");

/** @type {Host["send"]} */
export function sendToWorker(method, path, body, signal) {
  if (path.startsWith("workshop/")) return workshop.ask({ method, path, body }, signal);
  const bringsFile = method === "POST" && ["import", "backup", "grids", "collections"].includes(path);
  const line = path.startsWith("pdf/") ? pdf : bringsFile || path.startsWith("camera/") ? reader : engine;
  return line.ask({ method, path, body }, signal);
}

/** Any request starts the reader and makes it load its model, so that the first picture need not wait. */
export const warmUpReader = () => reader.ask({ method: "GET", path: "import" }).catch(() => {});
