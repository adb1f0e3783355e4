// A first visit: what it downloads, the most memory that its tab holds, and the longest that it blocks the page.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { measure } from "./measure.mjs";
import { openPipit } from "./pipit.mjs";
import { openResults } from "./results.mjs";

async function visit(app, settings, conversations) {
  const tab = await openPipit(app, settings);
  try {
    const [played, tasks] = [[], {}];
    const { prompt, ...call } = app.examples[settings.examples].find(({ tool }) => tool);
    const phases = {
      loading: tab.load,
      async requests() {
        for (const conversation of conversations) played.push(await measure(app, conversation, tab));
      },
      learning: () => tab.call("correct", { prompt: `One more thing: ${prompt}`, ...call }),
    };
    const blank = await tab.peakMemory(async () => {});
    const peak = await tab.peakMemory(async () => {
      for (const [name, work] of Object.entries(phases)) tasks[name] = await tab.longestTask(work);
    });
    return { tasks, played, blank, peak, files: settings.hasModel ? [] : tab.served.map(sizesOf) };
  } finally {
    await tab.close();
  }
}

function sizesOf({ path, file }) {
  const content = readFileSync(file);
  return { path, bytes: content.length, gzipped: gzipSync(content).length };
}

/** A visit to each app. `most` is how many of its conversations are played. */
export async function playVisits(apps, key, { settings, most }, options) {
  const visits = [];
  for (const app of apps) {
    const results = openResults(app, key, options);
    const conversations = app.sample.slice(0, most);
    const id = String(conversations.length);
    if (!results.has(id)) results.set(id, await visit(app, settings, conversations));
    visits.push(results.get(id));
  }
  return visits;
}
