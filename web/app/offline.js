// The service worker: keeps the app for use offline, and takes what other apps share with it.
// A new version waits until no window runs the old one, so a page never mixes the files of two. It touches no game.

/** The build lists the files here, with a digest of them all. */
const BUILD = { digest: "", files: /** @type {string[]} */ ([]) };

/** The library that draws PDFs is large, and few players need it. So it is stored only once it has been used. */
const ON_DEMAND = /\/pdf(\.js|_bg\.wasm)$/;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other apps, and other copies of this one, may share our origin. */
const PREFIX = `sudoku-pilot ${scope} `;
const CACHE = PREFIX + BUILD.digest;

/** The download of all the files, while one is under way. @type {Promise<void> | null} */
let storing = null;

worker.addEventListener("install", (event) => event.waitUntil(store()));

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const isShare = event.request.method === "POST" && event.request.url === `${scope}share`;
  event.respondWith(isShare ? receive(event.request) : serve(event));
});

/** Stores all the files or none of them. */
function store() {
  const requests = BUILD.files
    .filter((file) => !ON_DEMAND.test(file))
    .map((file) => new Request(file, { cache: "no-cache" }));
  storing ??= caches
    .open(CACHE)
    .then((cache) => cache.addAll(requests))
    .finally(() => {
      storing = null;
    });
  return storing;
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function serve(event) {
  const file = new URL(event.request.url).pathname.replace(/\/index\.html$/, "/");
  const stored = await caches.match(file, { cacheName: CACHE });
  // The browser may drop the cache and keep this worker, which is then never installed again.
  const isOurs = BUILD.files.some((name) => new URL(name, scope).pathname === file);
  if (!stored && isOurs && ON_DEMAND.test(file)) return fetchAndStore(file);
  if (!stored && isOurs) event.waitUntil(store().catch(() => {}));
  return stored ?? fetch(event.request);
}

/** @param {string} file */
async function fetchAndStore(file) {
  const [response, cache] = await Promise.all([fetch(file, { cache: "no-cache" }), caches.open(CACHE)]);
  if (response.ok) await cache.put(file, response.clone()).catch(() => {});
  return response;
}

/**
 * Leaves a shared picture, file, link or text in a cache, for host.js to take.
 * @param {Request} request
 */
async function receive(request) {
  const form = await request.formData();
  const parts = ["file", "url", "text"].map((name) => form.get(name));
  const content = parts.find((part) => (part instanceof File ? part.size : part));
  await (await caches.open("sudoku-pilot inbox")).put("shared", new Response(content));
  return Response.redirect(`${scope}?shared`, 303);
}
