/** Keeps the page's own files for offline use. The page keeps the packs, in `page/library.js`. */

/** Filled in when the site is made. Any change makes browsers replace their whole copy. */
const SITE = { version: "", files: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = new URL(worker.registration.scope).pathname;
const prefix = `yahtzee page ${scope} `;
const cacheName = prefix + SITE.version;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const file = pathname.slice(scope.length) || "index.html";
  const isOurs = origin === location.origin && pathname.startsWith(scope);
  if (isOurs && SITE.files.includes(file)) event.respondWith(answer(file, event.request));
});

async function install() {
  const cache = await caches.open(cacheName);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(prefix) && name !== cacheName,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} file
 * @param {Request} request
 */
async function answer(file, request) {
  const kept = await caches.match(file, { cacheName });
  if (!kept) return fetch(request);
  // Some hosts redirect index.html, and a browser refuses a redirected answer as a page.
  return kept.redirected ? new Response(kept.body, kept) : kept;
}
