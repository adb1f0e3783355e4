// Serves the built page, and models from Node's cache on the same origin.
import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { listModels } from "../../dist/bindings/local/files/index.js";
import { modelPath } from "../../dist/node/models/path.js";

/** The page's presets, and its embedder. The server fetches no others, whatever it is asked for. */
export const MODELS = {
  assistant: "ibm-granite/granite-4.0-350m",
  embedder: "sentence-transformers/all-MiniLM-L6-v2",
  larger: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
  smallest: "HuggingFaceTB/SmolLM2-135M-Instruct",
};

const urlOf = (name) => `models/${basename(name)}.gguf`;

async function mirrors() {
  const cached = (await listModels()).filter(({ complete }) => complete).map(({ name }) => name);
  return Object.fromEntries(
    Object.values(MODELS).map((name) => [name, { url: urlOf(name), pending: !cached.includes(name) }]),
  );
}

function demoApp({ site, isolated, onProgress }) {
  const app = new Hono();
  app.use(async (context, next) => {
    // These let the engine use threads.
    if (isolated) context.header("cross-origin-opener-policy", "same-origin");
    if (isolated) context.header("cross-origin-embedder-policy", "require-corp");
    context.header("cache-control", context.req.path.startsWith("/assets/") ? "max-age=31536000" : "no-cache");
    await next();
  });
  app.get("/models.json", async (context) => context.json(await mirrors()));
  for (const name of Object.values(MODELS)) {
    app.get(`/${urlOf(name)}`, async (context, next) => {
      const file = await modelPath(name, { onProgress });
      // The tag lets a download resume, and the page keeps its own copy.
      context.header("etag", `"${statSync(file).mtimeMs}"`);
      context.header("cache-control", "no-store");
      return serveStatic({ root: dirname(file), path: basename(file) })(context, next);
    });
  }
  app.use(serveStatic({ root: site }));
  return app.onError((error, context) => {
    console.error(error.message);
    return context.text(error.message, 502);
  });
}

/** Listens on loopback only. Port 0 takes any that is free. */
export function serveDemo({ port = 0, isolated = true, ...options }) {
  return new Promise((resolve, reject) => {
    const { fetch } = demoApp({ isolated, ...options });
    const server = serve({ fetch, port, hostname: "127.0.0.1", overrideGlobalObjects: false }, (address) => {
      const close = () => {
        server.closeAllConnections();
        server.close();
      };
      resolve({ origin: `http://127.0.0.1:${address.port}`, close });
    });
    server.on("error", reject);
  });
}
