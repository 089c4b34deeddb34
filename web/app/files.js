// The data folder, in IndexedDB. The Rust code cannot await, so it works on a copy in memory, inside one transaction.
// A browser runs transactions one at a time over all tabs, and each takes effect whole or not at all.

/** @import {StoredFile} from "./types.js" */

const FULL =
  "This browser has no room left to save in. Free some space on the device. Your games are safe, and can be exported.";
const REFUSED = "This browser refuses to save. Allow this site to keep data, or leave private browsing.";
const LOST = "This browser has lost its connection to the saved games. If that lasts, close the app and open it again.";

/** The browser's database has failed. The message is for the player. */
export class Unstored extends Error {}

/** @type {IDBDatabase | undefined} */
let database;
/** @type {Map<string, StoredFile>} */
let files = new Map();
/** Every write leaves a new stamp. While the database has ours, the copy is up to date. @type {number | undefined} */
let stamp;
/** @type {Set<string>} */
const touched = new Set();

/**
 * Runs work on the files, and resolves once what it changed is on the disk. After a failure the copy must not be used.
 * @template T
 * @param {() => T} work
 * @returns {Promise<T>}
 */
export async function withFiles(work) {
  // iOS drops the connection of an app in the background, and every browser does when the site's data is cleared.
  const { transaction, ended } = await begin().catch(reconnect).catch(unstored);
  const result = work();
  await writeBack(transaction).catch(() => transaction.abort());
  const failure = await ended;
  return failure ? unstored(failure) : result;
}

/** Begins a transaction, and brings the copy up to date. */
async function begin() {
  database ??= await open();
  const transaction = database.transaction(["files", "stamp"], "readwrite", { durability: "strict" });
  const ended = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new Error());
  });
  await catchUp(transaction);
  return { transaction, ended };
}

function reconnect() {
  database?.close();
  database = undefined;
  return begin();
}

async function open() {
  const request = indexedDB.open("sudoku-pilot", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("files", { keyPath: "name" });
    request.result.createObjectStore("stamp");
  };
  return resultOf(request);
}

/** @param {IDBTransaction} transaction */
async function catchUp(transaction) {
  const latest = await resultOf(transaction.objectStore("stamp").get("latest"));
  if (latest === stamp) return;
  /** @type {StoredFile[]} */
  const stored = await resultOf(transaction.objectStore("files").getAll());
  [files, stamp] = [new Map(stored.map((file) => [file.name, file])), latest];
}

/** @param {IDBTransaction} transaction */
async function writeBack(transaction) {
  if (!touched.size) return;
  stamp = Math.random();
  transaction.objectStore("stamp").put(stamp, "latest");
  for (const name of touched) {
    if (files.has(name)) transaction.objectStore("files").put(files.get(name));
    else transaction.objectStore("files").delete(name);
  }
  touched.clear();
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * @param {unknown} cause
 * @returns {never}
 */
function unstored(cause) {
  const name = cause instanceof DOMException ? cause.name : "";
  if (name === "QuotaExceededError") throw new Unstored(FULL);
  throw new Unstored(database || name === "UnknownError" ? LOST : REFUSED);
}

export const names = () => [...files.keys()];

/** @param {string} name */
export const read = (name) => files.get(name)?.bytes;

/** @param {string} name */
export const changed = (name) => files.get(name)?.changed;

/**
 * @param {string} name
 * @param {number} unixMs
 */
export function setChanged(name, unixMs) {
  const file = files.get(name);
  if (file) file.changed = unixMs;
  touched.add(name);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes A view of the engine's memory.
 */
export function write(name, bytes) {
  files.set(name, { name, changed: Date.now(), bytes: bytes.slice() });
  touched.add(name);
}

/** @param {string} name */
export function remove(name) {
  if (files.delete(name)) touched.add(name);
}
