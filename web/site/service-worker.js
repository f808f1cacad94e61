// Keeps the whole site in the browser's cache, so that it opens without a network.
//
// A new version is fetched in the background, and takes over once every tab of the old one is closed. So a
// page never mixes the files of two versions. `web/build` fills in the version and the files.

const VERSION = "unbuilt";
/** @type {string[]} */
const FILES = [/* files */];

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Another copy of the site, in another folder of the same host, has caches of its own. */
const PREFIX = `krasa ${scope.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function fillCache() {
  const cache = await caches.open(CACHE);
  // Some servers redirect from index.html to its folder, and a page cannot be opened from a cached redirect.
  const paths = FILES.map((path) => path.replace(/index\.html$/, ""));
  await cache.addAll(paths.map((path) => new Request(path, { cache: "no-cache" })));
}

async function takeOver() {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  // Firefox would wait for each busy search to answer, and until then hold up every request.
  void scope.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = new URL(request.url);
  address.pathname = address.pathname.replace(/\/index\.html$/, "/");
  const cached = await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  return cached ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(fillCache()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(respond(event.request)));
