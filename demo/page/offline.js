// The service worker that makes the page work offline. The build puts `BUILD`, with a version and lists of files, in
// front of this. Models and the pack are not kept here: Pipit has its own caches for them.
const scope = self.registration.scope;
const PREFIX = `pipit-demo ${scope} `;
const CACHE = PREFIX + BUILD.version;
/** These have a hash in their path, so a kept copy is never out of date. Python is kept once it has been used. */
const FIXED = /^(assets|python)\//;

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

// The large files are kept only once they are wanted, so that a visit to the assistant stays small.
let keeping = Promise.resolve();
self.addEventListener("message", (event) => {
  const { urls, isCoding } = event.data;
  const wanted = BUILD.large.filter((file) => isCoding || urls.includes(scope + file));
  keeping = keeping.then(() => keepAll(wanted)).catch(() => {});
  event.waitUntil(keeping);
});

self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/[?#].*/, "");
  const file = path === "" || path === "index.html" ? "./" : path;
  if (FIXED.test(path)) event.respondWith(keptFirst(event));
  else if (BUILD.files.includes(file)) event.respondWith(fetch(event.request).catch(() => kept(file)));
});

async function install() {
  await (await caches.open(CACHE)).addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.some(({ url }) => url.endsWith("#coding"))) await keepAll(BUILD.large);
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

async function keepAll(files) {
  for (const file of files) if (!(await kept(file))) await keep(file, await fetch(file));
}

async function keep(request, response) {
  // Some hosts answer for a missing file with the page itself.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) return;
  await (await caches.open(CACHE)).put(request, response);
}

function kept(request) {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

async function keptFirst(event) {
  const found = await kept(event.request);
  if (found) return found;
  const response = await fetch(event.request);
  event.waitUntil(keep(event.request, response.clone()));
  return response;
}
