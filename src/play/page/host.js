// Where the page runs: behind the local server. The web app has a file of its own in this one's place.

/** @import {Host} from "./types.js" */

const PATIENCE_MS = 60_000;
const USUAL_PORT = "8199";
/** This tab finds the server again only on the port that it had. */
const RESTART =
  location.port === USUAL_PORT ? "start sudoku-pilot again" : `run “sudoku-pilot play --port ${location.port}”`;

/** @type {Host} */
export const host = {
  name: "local",
  silence: `The server is not answering. Your games are safe: ${RESTART} to go on.`,
  send: (method, path, body) =>
    fetch(`/api/${path}`, {
      method,
      headers: { "content-type": body instanceof Blob ? "application/octet-stream" : "application/json" },
      body,
      // A move that is on its way still arrives if the tab is closed. Only small requests may ask for that.
      keepalive: !(body instanceof Blob),
      signal: AbortSignal.timeout(PATIENCE_MS),
    }),
  settle() {},
};
