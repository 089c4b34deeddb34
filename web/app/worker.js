// Hands each of the page's requests to the Rust routes. The worker's name says which build of them it runs.

import { Unstored, withFiles } from "./files.js";

/** @import {Answer, Engine, Question} from "./types.js" */

const CRASHED = "The app hit a fault of its own, or ran out of memory. Your game is as it was before.";

/** @type {Promise<Engine | null>} */
const loading = load().catch(() => null);

async function load() {
  const build = await import(`./${self.name}.js`);
  await build.default();
  return new build.Engine();
}

self.onmessage = async ({ data }) => {
  const engine = await loading;
  postMessage(engine && (await answer(engine, data).catch(explain)));
};

/**
 * @param {Engine} engine
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
async function answer(engine, { method, path, body }) {
  const isFile = body instanceof Blob;
  const bytes = isFile ? new Uint8Array(await body.arrayBuffer()) : new TextEncoder().encode(body);
  const work = () => {
    const given = engine.answer(
      method,
      `/api/${path}`,
      isFile ? "application/octet-stream" : "application/json",
      bytes,
    );
    const headers = { "content-type": given.media_type, "content-disposition": given.disposition };
    const copy = { status: given.status, headers, body: given.body };
    given.free();
    return copy;
  };
  // These routes store nothing, and would keep the game waiting if they held the files.
  return /^(camera|pdf|workshop)\//.test(path) ? work() : withFiles(work);
}

/**
 * @param {unknown} fault
 * @returns {Answer}
 */
function explain(fault) {
  if (!(fault instanceof Unstored)) console.error(fault);
  const error = fault instanceof Unstored ? fault.message : CRASHED;
  const body = new TextEncoder().encode(JSON.stringify({ error }));
  return { status: 500, headers: { "content-type": "application/json" }, body };
}
