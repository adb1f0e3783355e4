// The installed package in Chromium, by way of each bundler and of none.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { launchChromium, servePackage } from "../support/browser.mjs";
import { defaultEmbedder } from "../support/models.mjs";
import { installed, project } from "./packed.mjs";
import { linkedProject, viteServer } from "./project.mjs";

const { pipit } = await import(pathToFileURL(join(installed, "dist/node/esbuild.js")));
const browser = await launchChromium();
const models = await servePackage({
  files: { "/embedder.gguf": await defaultEmbedder() },
  headers: { "access-control-allow-origin": "*" },
});
after(async () => {
  await browser.close();
  models.close();
});

async function serve(t, folder, options) {
  const server = await servePackage({ files: { "/": folder }, isolated: true, ...options });
  t.after(() => server.close());
  return server.origin;
}

async function open(t, url) {
  const page = await browser.newPage();
  t.after(() => page.close());
  const errors = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  await page.goto(url, { timeout: 0 });
  assert.deepEqual(errors, []);
  return page;
}

const use = (page, feature, ...args) => page.evaluate(([name, list]) => app[name](...list), [feature, args]);
const embed = (page, threads) => use(page, "embed", `${models.origin}/embedder.gguf`, threads);

async function assertEverythingWorks(page) {
  assert.equal(await page.evaluate(() => typeof customElements.get("pipit-chat")), "function");
  assert.equal(await use(page, "act"), "Hello, Ada");
  assert.deepEqual(await use(page, "remember"), ["lights on"]);
  // With two threads, the worker starts one of its own.
  assert.deepEqual(await embed(page, 2), { threads: 2, dimensions: 384, norm: "1.000" });
  assert.deepEqual(await use(page, "read", `${models.origin}/embedder.gguf`), [0, 6, 7, 9]);
  assert.deepEqual(await use(page, "code"), { changedFiles: ["a.test.mjs"], passed: true, git: true });
}

/** Serves a bundler's output with a page for it. */
async function openBundle(t, folder, script) {
  writeFileSync(join(folder, "index.html"), `<!doctype html>${script}`);
  return open(t, `${await serve(t, folder)}/index.html`);
}

test("Vite's development server needs no configuration", async (t) => {
  await assertEverythingWorks(await open(t, await viteServer(t, { root: project })));
});

test("it needs none for a link to a checkout either, whose files are outside the app's folder", async (t) => {
  await assertEverythingWorks(await open(t, await viteServer(t, { root: await linkedProject("linked app") })));
});

test("Vite's build needs no configuration", async (t) => {
  await vite.build({ root: project, logLevel: "error" });
  await assertEverythingWorks(await open(t, `${await serve(t, join(project, "dist"))}/index.html`));
});

test("webpack needs no configuration", async (t) => {
  const path = join(project, "webpack");
  const stats = await promisify(webpack)({ context: project, mode: "production", output: { path } });
  const { errors, warnings } = stats.toJson("errors-warnings");
  const aboutSize = ({ message }) => /size limit|performance recommendations/.test(message);
  assert.deepEqual([...errors, ...warnings.filter((warning) => !aboutSize(warning))], []);
  await assertEverythingWorks(await openBundle(t, path, '<script src="main.js"></script>'));
});

test("esbuild needs the plugin, which says so if the format cannot work", async (t) => {
  const outdir = join(project, "esbuild");
  const options = { absWorkingDir: project, entryPoints: ["src/index.js"], bundle: true, outdir, plugins: [pipit()] };
  await assert.rejects(esbuild.build({ ...options, logLevel: "silent" }), /set format: "esm"/);
  await esbuild.build({ ...options, format: "esm", splitting: true, entryNames: "pages/[name]" });
  await assertEverythingWorks(await openBundle(t, outdir, '<script type="module" src="pages/index.js"></script>'));
});

test("a script tag needs no bundler, and fetches each part only when it is used", async (t) => {
  const page = await open(t, `${await serve(t, project)}/script-tag.html`);
  await use(page, "act");
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const parts = urls.filter((url) => url.includes("/pipit-agent/")).map((url) => basename(url));
  assert.deepEqual(
    parts.filter((name) => !name.startsWith("chunk-")),
    ["pipit.js", "core.wasm"],
  );
  await assertEverythingWorks(page);
});

test("a page that allows no eval and is not isolated acts, and embeds on one thread", async (t) => {
  const headers = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };
  const page = await open(t, `${await serve(t, project, { isolated: false, headers })}/script-tag.html`);
  assert.equal(await use(page, "act"), "Hello, Ada");
  assert.deepEqual(await embed(page, 2), { threads: 1, dimensions: 384, norm: "1.000" });
});

test("a page served in place of a .wasm file gives an error that names its URL, and the next try works", async (t) => {
  const origin = await serve(t, project);
  const page = await open(t, `${origin}/script-tag.html`);
  await page.route("**/*.wasm", (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" }));
  const naming = (file) => (error) =>
    error.message.includes(`${origin}/node_modules/pipit-agent/dist/wasm/${file}: the server sent an HTML page`);
  await assert.rejects(use(page, "act"), naming("core.wasm"));
  await assert.rejects(embed(page, 1), naming("engine-relaxed.wasm"));
  await page.unrouteAll();
  assert.equal(await use(page, "act"), "Hello, Ada");
});
