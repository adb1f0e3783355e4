// One page for a file's tests of <pipit-chat>: Chromium, under a strict policy and without isolation.
import { after } from "node:test";
import { openPage } from "../support/browser.mjs";
import { PATIENCE_MS } from "./controls.mjs";

export const browser = await openPage({
  headers: { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" },
});
export const { page } = browser;
page.setDefaultTimeout(PATIENCE_MS);
after(() => browser.close());
await page.evaluate(async () => void Object.assign(window, await import("/tests/page/mount.mjs")));

export const call = (tool, args = {}) => ({ tool, args });
export const mount = (...args) => page.evaluate((args) => window.mount(...args), args);
export const input = () => page.getByRole("textbox");
export const lastReply = () => page.locator(".reply").last();
export const ended = () => page.waitForFunction(() => !chat.busy).then(() => page.evaluate(() => chat.updateComplete));

/** Types a message and presses the key, without waiting for the run. */
export async function type(text, key = "Enter") {
  await input().fill(text);
  await input().press(key);
}

export const say = (text, key) => type(text, key).then(ended);
