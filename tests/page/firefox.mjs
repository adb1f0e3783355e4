// A stock Firefox, driven over WebDriver BiDi. Playwright sends commands that Firefox's ESR does not have.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import WebSocket from "ws";
import { firefox } from "../../scripts/lib/test-programs.mjs";
import { commandsOver } from "./commands.mjs";
import { PATIENCE_MS } from "./controls.mjs";

async function connect(browser) {
  for await (const line of createInterface(browser.stderr)) {
    const address = /listening on (ws:\S+)/.exec(line)?.[1];
    if (!address) continue;
    const socket = new WebSocket(`${address}/session`);
    await once(socket, "open");
    return socket;
  }
  throw new Error("Firefox ended before it could be driven.");
}

/** Runs in the page: waits for an element with such a text, in the page or in a chat, and does one thing with it. */
async function withElement({ selector, pattern, action, value, patience }) {
  const roots = () => [document, ...Array.from(document.querySelectorAll("pipit-chat"), (chat) => chat.shadowRoot)];
  const fits = (node) => !node.disabled && new RegExp(pattern).test(node.textContent.trim());
  for (const end = Date.now() + patience; Date.now() < end; await new Promise((go) => setTimeout(go, 100))) {
    const node = roots()
      .flatMap((root) => [...root.querySelectorAll(selector)])
      .findLast(fits);
    if (!node) continue;
    if (action === "fill") Object.assign(node, { value }).dispatchEvent(new Event("change", { bubbles: true }));
    else node[action]?.();
    return node.textContent.trim();
  }
  throw new Error(`There is no ${selector} like ${pattern} in: ${document.body.textContent.replace(/\s+/g, " ")}`);
}

export async function openFirefox(url) {
  const { program, env } = firefox();
  const profile = mkdtempSync(join(tmpdir(), "pipit-firefox-"));
  const args = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"];
  const browser = spawn(program, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(browser, "exit");
  process.once("exit", () => browser.kill());
  const send = commandsOver(await connect(browser));
  browser.stderr.resume();
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.navigate", { context, url, wait: "complete" });

  async function act(action, selector, pattern = /(?:)/, value = "") {
    const input = JSON.stringify({ selector, pattern: pattern.source, action, value, patience: PATIENCE_MS });
    const call = {
      expression: `(${withElement})(${input})`,
      target: { context },
      awaitPromise: true,
      userActivation: true,
    };
    const { result, exceptionDetails } = await send("script.evaluate", call);
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value;
  }
  return {
    text: (selector, pattern) => act("read", selector, pattern),
    click: (selector, pattern) => act("click", selector, pattern),
    fill: (selector, value) => act("fill", selector, undefined, value),
    /** Presses real keys. "\n" is Enter. */
    async type(selector, text) {
      await act("focus", selector);
      const actions = [...text.replaceAll("\n", "\uE007")].flatMap((value) =>
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      );
      await send("input.performActions", { context, actions: [{ type: "key", id: "keys", actions }] });
    },
    async close() {
      browser.kill();
      await ended;
      rmSync(profile, { recursive: true, maxRetries: 5 });
    },
  };
}
