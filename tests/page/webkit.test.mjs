// A project in OPFS in WebKitGTK, which is as near to Safari as Linux gets.
import { after, before, test } from "node:test";
import { servePackage } from "../support/browser.mjs";
import { gitCases, workspaceCases } from "../support/workspace-suite.mjs";
import { openWebKit } from "./webkit.mjs";

let server;
let page;

before(async () => {
  server = await servePackage();
  page = await openWebKit(server.origin);
  await page.evaluate(async () => void Object.assign(window, await import(`${origin}/tests/page/projects.mjs`)));
});
after(async () => {
  await page?.close();
  server?.close();
});

for (const { name } of [...workspaceCases, ...gitCases]) {
  test(name, () => page.evaluate((one) => runCase("opfs", one), name));
}
