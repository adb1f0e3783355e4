// npm run bench -- pack [--parts embedders,page] [--count N]: what packing costs in accuracy, and what a visit costs.
import { suiteOptions } from "../lib/options.mjs";
import { compareEmbedders } from "./embedders.mjs";
import { measureVisits } from "./page.mjs";

const options = suiteOptions({
  parts: { type: "string", default: "embedders,page" },
  count: { type: "string", default: "150" },
});
if (options.parts.includes("embedders")) await compareEmbedders(Number(options.count));
if (options.parts.includes("page")) await measureVisits();
