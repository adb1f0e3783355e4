// The service worker that makes the page work offline. The build puts `BUILD`, with a version and a list of files, in
// front of this. Models are not kept here: Pipit has its own cache for them.
const scope = self.registration.scope;
const PREFIX = `pipit-demo ${scope} `;
const CACHE = PREFIX + BUILD.version;
/** These have a hash in their path, so a kept copy is never out of date. Python is kept once it has been used. */
const FIXED = /^(assets|python)\//;

self.addEventListener("install", (event) => {
  const requests = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/[?#].*/, "");
  const file = path === "" || path === "index.html" ? "./" : path;
  if (FIXED.test(path)) event.respondWith(keptFirst(event));
  else if (BUILD.files.includes(file)) event.respondWith(fetch(event.request).catch(() => kept(file)));
});

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

function kept(request) {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

async function keptFirst(event) {
  const found = await kept(event.request);
  if (found) return found;
  const response = await fetch(event.request);
  // Some hosts answer for a missing file with the page itself.
  if (response.ok && !response.headers.get("content-type")?.startsWith("text/html")) {
    const copy = response.clone();
    event.waitUntil(caches.open(CACHE).then((cache) => cache.put(event.request, copy)));
  }
  return response;
}
