// WebKitGTK's MiniBrowser. Its WebDriver sessions are private, and so have no OPFS. So this starts an ordinary window,
// and drives it through a script that a proxy adds to the page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { WebSocketServer } from "ws";
import { findWebKit } from "../../scripts/lib/test-programs.mjs";
import { commandsOver } from "./commands.mjs";
import { PATIENCE_MS } from "./controls.mjs";

/** OPFS is off by default. Its access handles work only on Apple's systems, so it can hold a project but no model. */
const OPFS = "--features=+StorageAPI,+FileSystem,+AccessHandle,+FileSystemWritableStream";

/** Runs in the page. */
function obey() {
  const socket = new WebSocket(`ws://${location.host}`);
  socket.onmessage = async ({ data }) => {
    const { id, params } = JSON.parse(data);
    const reply = await import(URL.createObjectURL(new Blob([params], { type: "text/javascript" })))
      .then(async (module) => ({ result: await module.default }))
      .catch((error) => ({ error: true, message: `${error}\n${error?.stack}` }));
    socket.send(JSON.stringify({ id, ...reply }));
  };
}

function proxyTo(origin) {
  return createServer((request, response) => {
    const { method, headers, url } = request;
    const onward = forward(origin + url, { method, headers }, async (reply) => {
      if (url !== "/") return reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      const { "content-length": _, ...kept } = reply.headers;
      response.writeHead(reply.statusCode, kept).end(`${await text(reply)}<script>(${obey})()</script>`);
    });
    request.pipe(onward.on("error", () => response.destroy()));
  });
}

function start(program, args, options) {
  const child = spawn(program, args, options);
  const ended = once(child, "exit");
  process.once("exit", () => child.kill());
  return { child, stop: () => child.kill() && ended };
}

export async function openWebKit(origin) {
  const program = findWebKit();
  if (!program) throw new Error("These tests need WebKitGTK's MiniBrowser. Install it, or set MINIBROWSER.");
  const proxy = proxyTo(origin).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const connected = once(new WebSocketServer({ server: proxy }), "connection", {
    signal: AbortSignal.timeout(PATIENCE_MS),
  });

  const screen = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(screen.child.stdout, "data");
  const HOME = mkdtempSync(join(tmpdir(), "pipit-webkit-"));
  const env = { PATH: process.env.PATH, HOME, DISPLAY: `:${Number(display)}` };
  const url = `http://127.0.0.1:${proxy.address().port}/`;
  const browser = start(program, [OPFS, url], { env, stdio: "ignore" });
  const send = commandsOver((await connected)[0]);
  return {
    evaluate: (work, input) => send("evaluate", `export default (${work})(${JSON.stringify(input)})`),
    async close() {
      await browser.stop();
      await screen.stop();
      proxy.closeAllConnections();
      proxy.close();
      rmSync(HOME, { recursive: true, maxRetries: 5 });
    },
  };
}
