// Requests to the server.

import { make, one } from "./dom.js";
import { host } from "./host.js";
import { Work } from "./work.js";

/** @import {Created} from "../shared/wire.js" */

/** How long we keep a download ready. It may begin late, because the browser can first ask where to put it. */
const DOWNLOAD_MS = 600_000;
export const [NO_ANSWER, CONFLICT, GONE] = [0, 409, 410];
/** The server asks for the same request again. */
const STILL_SOLVING = 202;
/** No server sends this status: it stands for a request that the player has stopped. */
const STOPPED = 499;

export class Failure extends Error {
  /**
   * @param {string} message
   * @param {number} status The HTTP status, or `NO_ANSWER`.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A file is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal] Stops the request.
 * @returns {Promise<T>}
 */
export async function request(method, path, body, signal) {
  const [response, bytes] = await exchange(method, path, body, signal);
  return parse(response, bytes);
}

/**
 * Fetches a route's answer as a file with a name.
 * @param {string} path
 * @param {object} [body] What to post, if the route takes anything.
 */
export async function requestFile(path, body) {
  const [{ headers }, bytes] = await exchange(body ? "POST" : "GET", path, body);
  const [, name = ""] = /filename="(.*)"/.exec(headers.get("content-disposition") ?? "") ?? [];
  return new File([bytes], name, { type: headers.get("content-type") ?? "" });
}

/**
 * Makes the browser save a route's answer as a download.
 * @param {string} path
 * @param {object} [body]
 */
export async function download(path, body) {
  const file = await requestFile(path, body);
  const href = URL.createObjectURL(file);
  make("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function exchange(method, path, body, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  // Only a game, on the screen or on paper, can need its puzzle solved.
  const work = /^(games|paper)/.test(path) ? new Work() : null;
  let response;
  let bytes;
  try {
    do {
      response = await host.send(method, path, sent, work?.signal ?? signal);
      bytes = await response.arrayBuffer();
      if (response.status === STILL_SOLVING) work?.report(parse(response, bytes).percent);
    } while (response.status === STILL_SOLVING);
  } catch {
    if (work?.signal.aborted) throw new Failure("Stopped. Nothing is lost, and you can try again.", STOPPED);
    throw new Failure(host.silence(), NO_ANSWER);
  } finally {
    work?.end();
  }
  if (response.ok) return /** @type {const} */ ([response, bytes]);
  const refusal = parse(response, bytes);
  throw new Failure(refusal?.error ?? refusal, response.status);
}

/**
 * @param {Response} response
 * @param {ArrayBuffer} bytes
 */
function parse({ headers }, bytes) {
  const text = new TextDecoder().decode(bytes);
  return headers.get("content-type") === "application/json" ? JSON.parse(text) : text;
}

/** The screen that has asked for a game, and is about to be left. @type {Element | null} */
let leaving = null;

/**
 * Makes a game on the server, and goes to it. A screen makes only one, however often its button is pressed.
 * @param {string} path
 * @param {object} body
 * @param {(id: string) => Promise<unknown>} [prepare] What to do to the game before it is shown.
 */
export async function openGame(path, body, prepare) {
  const screen = one(document, "#screen > *");
  if (leaving === screen) return;
  leaving = screen;
  try {
    /** @type {Created} */
    const { id } = await request("POST", path, body);
    await prepare?.(id);
    location.hash = `#/game/${id}`;
  } catch (failure) {
    leaving = null;
    throw failure;
  }
}
