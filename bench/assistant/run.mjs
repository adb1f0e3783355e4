// An assistant in a page beside its peers, on blind apps. docs/performance.md has the method and the options.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../../scripts/lib/process.mjs";
import { suiteOptions } from "../lib/options.mjs";
import { formatTable } from "../lib/stats.mjs";
import { loadApp } from "./apps.mjs";
import { RESULTS } from "./results.mjs";
import { ROWS } from "./rows.mjs";
import { playWarm } from "./warm.mjs";

const text = (value) => ({ type: "string", default: value });
const options = suiteOptions({
  only: text(Object.keys(ROWS).join(",")),
  apps: text("bench/apps/records,bench/apps/restraint"),
  requests: text("100"),
  starts: text("6"),
  pause: text("3000"),
  released: { type: "string" },
  resume: { type: "boolean" },
});
for (const name of ["requests", "starts", "pause"]) {
  if (!/^[1-9]\d*$/.test(options[name])) fail(`--${name} is a whole number above 0, not "${options[name]}".`);
  options[name] = Number(options[name]);
}
const names = options.only.split(",");
if (!names.every((name) => Object.hasOwn(ROWS, name))) fail(`--only takes ${Object.keys(ROWS).join(", ")}.`);
if (names.includes("first") && !options.released) console.error("Without --released FOLDER, 0.1.0 is left out.");

const folders = options.apps.split(",");
const apps = folders.map((folder) => loadApp(folder, options.requests / folders.length));
const warm = await playWarm(apps, [...new Set(names.flatMap((name) => ROWS[name].warm ?? []))], options);
for (const name of names) {
  const tables = await ROWS[name].tables({ apps, warm, options });
  const report = tables.map(([title, lines]) => formatTable(title, lines)).join("\n");
  console.log(report);
  writeFileSync(join(RESULTS, `${name}.md`), `${report.trim()}\n`);
}
