// The manual's React example, in an app that has its own copy of React and a link to this checkout.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { tokensOf } from "../docs/pages.mjs";
import { button, PATIENCE_MS } from "../page/controls.mjs";
import { launchChromium } from "../support/browser.mjs";
import { linkedProject, output, viteServer } from "./project.mjs";

const FILES = {
  "help.tsx": tokensOf("docs/chat-element.md", "code").find(({ lang }) => lang === "tsx").text,
  "index.html": '<!doctype html><div id="app"></div><script type="module" src="main.tsx"></script>',
  "main.tsx": `
    import { StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    import { Help } from "./help";
    createRoot(document.getElementById("app")!).render(<StrictMode><Help /></StrictMode>);`,
  "props.tsx": `
    import type { PipitChat } from "pipit-agent/web";
    import { createRef } from "react";
    <pipit-chat ref={createRef<PipitChat>()} key="a" className="b" lang="de" session={null} maxSteps={3}><p slot="empty" /></pipit-chat>;
    // @ts-expect-error
    <pipit-chat agent="gpt" />;
    // @ts-expect-error
    <pipit-chat onpipit-end={({ detail }) => detail.nothing} />;`,
  "model.js": `
    import { scriptedModel } from "pipit-agent/testing";
    export async function localModel() {
      window.loads = (window.loads ?? 0) + 1;
      return scriptedModel([{ tool: "list_orders" }]);
    }`,
};

const app = await linkedProject("react app");
for (const name of ["react", "react-dom", "scheduler", "csstype", "@types/react", "@types/react-dom"]) {
  cpSync(join(root, "node_modules", name), join(app, "node_modules", name), { recursive: true });
}
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(app, name), text);

test("the React example type-checks, and wrong properties do not", async () => {
  const options = "--noEmit --strict --target es2024 --module esnext --moduleResolution bundler --jsx react-jsx";
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  assert.equal(await output(app, "node", tsc, ...options.split(" "), "main.tsx", "props.tsx"), "");
});

test("it runs, and closing the chat loses neither the conversation nor the model", async (t) => {
  const alias = { "pipit-agent/local": join(app, "model.js") };
  const address = await viteServer(t, { root: app, resolve: { alias } });
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(address);
  await button(page, "Where are my orders?").click();
  await button(page, "Help (1)").click();
  await page.locator("pipit-chat").waitFor({ state: "detached" });
  await button(page, "Help (1)").click();
  assert.match(await page.locator(".answer").innerText(), /Teapot.*Shipped/s);
  assert.equal(await page.evaluate(() => loads), 1);
});
