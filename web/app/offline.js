// The service worker: keeps the app for use offline, and takes what other apps share with it.
// A new version waits until no window runs the old one, so a page never mixes the files of two. It touches no game.

/** The build lists the files here, with a digest of them all. */
const BUILD = { digest: "", files: /** @type {string[]} */ ([]) };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other apps, and other copies of this one, may share our origin. */
const PREFIX = `sudoku-pilot ${scope} `;
const CACHE = PREFIX + BUILD.digest;

worker.addEventListener("install", (event) => {
  const requests = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const isShare = event.request.method === "POST" && event.request.url === `${scope}share`;
  event.respondWith(isShare ? receive(event.request) : serve(event.request));
});

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function serve(request) {
  const file = new URL(request.url).pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(file, { cacheName: CACHE })) ?? fetch(request);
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
