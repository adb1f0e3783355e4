// The demo in Firefox, without isolation.
import { after, before, test } from "node:test";
import { scriptedEndpoint, startDemo } from "./demo.mjs";
import { openFirefox } from "./firefox.mjs";
import { assistantTour, codingTour } from "./tours.mjs";

let demo;
let endpoint;
let page;

before(async () => {
  [demo, endpoint] = await Promise.all([startDemo({ isolated: false }), scriptedEndpoint()]);
  page = await openFirefox(`${demo.origin}/#coding`);
});
after(async () => {
  await page?.close();
  demo?.close();
  endpoint?.close();
});

for (const [name, step] of Object.entries({ ...codingTour, ...assistantTour })) test(name, () => step(page, endpoint));
