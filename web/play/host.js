// Sends the page's requests to the local server. The web app replaces this file with ../app/host.js.

/** @import {Host} from "./types.js" */

const PATIENCE_MS = 60_000;
const FORBIDDEN = 403;

/** The command that restarts the server on the same port and data folder, as this tab needs. @type {string | null} */
let restart = null;
/** Whether the last request reached a server that does not know our secret. */
let isStranger = false;

/** @type {Host} */
export const host = {
  name: "local",
  silence() {
    const remedy = restart ? `run “${restart}”` : "start it again";
    return isStranger
      ? `A server with another data folder or secret has this port. Your games are safe: stop it, and ${remedy}.`
      : `The server is not answering. Your games are safe: ${remedy} to go on.`;
  },

  async send(method, path, body, signal) {
    signal?.throwIfAborted();
    const ending = new AbortController();
    signal?.addEventListener("abort", () => ending.abort());
    setTimeout(() => ending.abort(), PATIENCE_MS);
    isStranger = false;
    const response = await fetch(`api/${path}`, {
      method,
      headers: {
        "content-type": body instanceof Blob ? "application/octet-stream" : "application/json",
        prefer: "respond-async",
      },
      body,
      // A move that is on its way still arrives if the tab is closed. Only small requests may ask for that.
      keepalive: !(body instanceof Blob) && !/^(collections|workshop)/.test(path),
      signal: ending.signal,
    });
    // A server on another data folder has taken our port. We treat that as no answer, so that moves keep waiting.
    isStranger = response.status === FORBIDDEN;
    if (isStranger) throw new Error("This is another folder's server.");
    return response;
  },

  settle({ home }) {
    restart = home.restart;
  },

  riskToGames: async () => null,
};
