// Serves the page from a cache, so that it opens at once with a poor signal or none.

/** bundle.js fills these in. A new version changes this script, which is what makes a browser install it. */
declare const VERSION: string;
declare const FILES: string[];
declare const self: ServiceWorkerGlobalScope;

const FAMILY = `magical-mine ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;

async function fill(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
}

/** Another page of the same origin may have cleared all caches. */
async function refill(): Promise<void> {
  const copies = await Promise.all(FILES.map((file) => caches.match(file, { cacheName: CACHE })));
  if (copies.includes(undefined)) await fill();
}

async function install(): Promise<void> {
  await fill();
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const isFolder = request.url.split(/[?#]/)[0] === self.registration.scope;
  const cached = await caches.match(isFolder ? "index.html" : request, { cacheName: CACHE, ignoreSearch: true });
  // Some hosts redirect /index.html to /, and a browser refuses to open a page that came by a redirect.
  return cached ? new Response(cached.body, cached) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(refill()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

export {};
