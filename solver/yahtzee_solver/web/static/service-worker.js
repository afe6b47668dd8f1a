/** Keeps the page's own files for offline use. The page keeps the packs, in `page/library.js`. */

/**
 * Filled in when the site is made. Any change makes browsers replace their whole copy.
 * All the `files` are kept, and those of the `languages` that the page has asked for.
 */
const SITE = { version: "", files: [""], languages: [""] };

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
  const mayBeKept = SITE.files.includes(file) || SITE.languages.includes(file);
  if (isOurs && mayBeKept) event.respondWith(answer(file, event.request));
});
worker.addEventListener("message", (event) => event.waitUntil(keepLanguage(event.data)));

async function install() {
  const files = [...SITE.files];
  // The languages that an older version kept stay on the device.
  for (const file of SITE.languages) {
    if (await caches.match(file)) files.push(file);
  }
  await keep(files);
  await worker.skipWaiting();
}

/** @param {string} file */
async function keepLanguage(file) {
  if (!SITE.languages.includes(file)) return;
  if (!(await caches.match(file, { cacheName }))) await keep([file]);
}

/** @param {string[]} files */
async function keep(files) {
  const cache = await caches.open(cacheName);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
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
