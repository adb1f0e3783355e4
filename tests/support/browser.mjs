// A real Chromium, and a loopback server that gives it the built package.
import { createReadStream, existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { root } from "../../scripts/lib/process.mjs";
import { findChromium } from "../../scripts/lib/test-programs.mjs";

const TYPES = {
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
  ".html": "text/html",
};
export const ISOLATION = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

function launchOptions() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("These tests need Chromium. Install it, or set CHROMIUM to its path.");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}

export const launchChromium = (options = {}) => chromium.launch({ ...launchOptions(), ...options });

/** Chromium with a profile on disk. A private context keeps its storage in memory, which is too small for a model. */
export async function newProfile() {
  const folder = mkdtempSync(join(tmpdir(), "pipit-profile-"));
  const viewport = { width: 1440, height: 860 };
  const context = await chromium.launchPersistentContext(folder, { ...launchOptions(), viewport });
  const close = () => context.close().then(() => rmSync(folder, { recursive: true, maxRetries: 3 }));
  return { context, close };
}

async function newPrivateContext() {
  const browser = await launchChromium();
  return { context: await browser.newContext(), close: () => browser.close() };
}

/** Where a browser finds an import. Our own files stay apart, so each keeps its `import.meta.url`. */
function urlOf(specifier) {
  if (specifier.startsWith(".")) return specifier;
  if (specifier.startsWith("#")) return manifest.imports[specifier].default.slice(1);
  return `/packages/${specifier}`;
}

async function moduleText(options) {
  const common = { bundle: true, format: "esm", write: false, logLevel: "silent", absWorkingDir: root };
  return (await build({ ...common, ...options })).outputFiles[0].contents;
}

function ownModule(file) {
  const setup = (builder) =>
    builder.onResolve({ filter: /./ }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { path: urlOf(path), external: true },
    );
  return moduleText({ entryPoints: [file], plugins: [{ name: "urls", setup }] });
}

/**
 * Serves a blank page at /, the checkout's files by their paths, and npm packages under /packages/.
 * `files` maps more URL paths to files, or to folders when the path ends in a slash. `onFile` hears of each one sent.
 */
export async function servePackage({ files = {}, isolated = false, headers = {}, onFile } = {}) {
  const locate = (path) => {
    const folder = Object.keys(files).find((prefix) => prefix.endsWith("/") && path.startsWith(prefix));
    return files[path] ?? (folder ? join(files[folder], path.slice(folder.length)) : join(root, path));
  };
  const answer = async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const start = (type, more) => response.writeHead(200, { "content-type": type, ...more });
    for (const [name, value] of Object.entries({ ...(isolated && ISOLATION), ...headers })) {
      response.setHeader(name, value);
    }
    if (path === "/") return start("text/html").end('<!doctype html><html lang="en"><title>Test</title><body>');
    if (path.startsWith("/packages/")) {
      const text = await moduleText({ entryPoints: [path.slice("/packages/".length)] });
      return start(TYPES[".js"]).end(text);
    }
    const file = locate(path);
    if (!existsSync(file) || !statSync(file).isFile()) return response.writeHead(404).end();
    onFile?.({ path, file });
    if (/^\/dist\/(?!wasm\/).*\.js$/.test(path)) {
      const text = await ownModule(file);
      return start(TYPES[".js"]).end(text);
    }
    start(TYPES[extname(file)] ?? "application/octet-stream", { "content-length": statSync(file).size });
    createReadStream(file).pipe(response);
  };
  const server = createServer((request, response) =>
    answer(request, response).catch((error) => response.writeHead(500).end(String(error))),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** A blank page on such a server. In `page.evaluate`, use `await import("/dist/bindings/index.js")` and the like. */
export async function openPage({ onDisk = false, ...options } = {}) {
  // The browser comes first: a server left listening would keep a failed test from ending.
  const browser = await (onDisk ? newProfile() : newPrivateContext());
  const server = await servePackage(options);
  const { context } = browser;
  const page = await context.newPage();
  await page.goto(server.origin);
  return {
    page,
    context,
    origin: server.origin,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
