// The built demo on its own server, and ways to drive it as a person would.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pythonFolder } from "../../demo/lib/python.mjs";
import { serveDemo } from "../../demo/lib/server.mjs";
import { buildSite, packAssistant } from "../../demo/lib/site.mjs";
import { root } from "../../scripts/lib/process.mjs";
import { begin, callDelta, delta, ending } from "../remote/mock-server.mjs";
import { launchChromium } from "../support/browser.mjs";
import { button, PATIENCE_MS } from "./controls.mjs";

export async function startDemo({ withAssistant = true, ...options } = {}) {
  const site = await buildSite({ outDir: join(root, "build/demo"), python: await pythonFolder() });
  if (withAssistant) await packAssistant(site);
  return { site, ...(await serveDemo({ site, ...options })) };
}

/** An endpoint that gives the replies pushed to `script`: a text, `{ thought, tool, args }`, or `{ hang: true }`. */
export async function scriptedEndpoint() {
  const script = [];
  const server = createServer(async (request, response) => {
    response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", "*");
    if (request.method !== "POST" || !request.url.endsWith("/v1/chat/completions")) {
      return response.writeHead(request.method === "OPTIONS" ? 204 : 404).end();
    }
    // The page tries an endpoint with a greeting, which is no part of a script.
    const isTrial = (await text(request)).includes("Say OK.");
    const reply = isTrial ? "OK" : (script.shift() ?? "The script has ended.");
    if (reply.hang) return begin(response).write(delta({ content: "Let me think. " }));
    if (typeof reply === "string") return begin(response).end(delta({ content: reply }) + ending());
    begin(response).end(
      delta({ content: reply.thought ?? "" }) + callDelta(reply.tool, reply.args ?? {}) + ending("tool_calls"),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { script, baseURL: `http://127.0.0.1:${server.address().port}/v1`, close };
}

export async function visit(context, url) {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(url);
  return page;
}

export const chatOf = (page) => page.locator("main > :not([hidden]) > pipit-chat");

export const modelIsReady = (page) => page.locator(".model .dot.ready").waitFor({ state: "attached" });

export async function chooseModel(page, source, fillIn) {
  await button(page, /^Model:/).click();
  await page.getByRole("radio", { name: source }).check();
  await fillIn?.();
  await button(page, "Use this model").click();
}

export const chooseEndpoint = (page, { baseURL }) =>
  chooseModel(page, "An endpoint", () => page.getByLabel("Address", { exact: true }).fill(baseURL));

/** The Coding view in Chromium, with a scripted endpoint as its model. */
export async function openCodingView() {
  const [demo, endpoint, browser] = await Promise.all([
    startDemo({ withAssistant: false }),
    scriptedEndpoint(),
    launchChromium(),
  ]);
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 } });
  const page = await visit(context, `${demo.origin}/#coding`);
  await chooseEndpoint(page, endpoint);
  await modelIsReady(page);
  async function close() {
    await browser.close();
    demo.close();
    endpoint.close();
  }
  return { demo, endpoint, browser, page, close };
}

/** Types a message, and returns its reply once the run has ended. */
export async function say(page, text, key = "Enter") {
  const chat = chatOf(page);
  const earlier = await chat.locator(".reply").count();
  await chat.getByRole("textbox").fill(text);
  await chat.getByRole("textbox").press(key);
  const reply = chat.locator(".reply").nth(earlier);
  await reply.waitFor({ state: "attached" });
  await button(chat, "Send").waitFor();
  return reply;
}

export const editorText = (page) =>
  page
    .locator(".cm-line")
    .allTextContents()
    .then((lines) => lines.join("\n"));
