// Builds dist/. A module comes from prebuilt/ when its stamp matches, and is compiled otherwise.
//   --prebuilt     never compile      --from-source  always compile
//   --refresh      compile, and replace prebuilt/
//   --check        only fail if prebuilt/ is stale
//   core, engine, typescript: build only those parts
import { cpSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileModule, isFresh, MODULES, prebuiltFolder, refreshPrebuilt } from "./lib/modules.mjs";
import { fail, root, run } from "./lib/process.mjs";
import { bundleSandbox } from "./lib/sandbox.mjs";
import { installPackages } from "./lib/setup.mjs";

const flag = { type: "boolean" };
const { values, positionals } = parseArgs({
  options: { prebuilt: flag, "from-source": flag, refresh: flag, check: flag },
  allowPositionals: true,
});
const wanted = (part) => positionals.length === 0 || positionals.includes(part);

if (values.check) {
  const stale = MODULES.filter((name) => !isFresh(name));
  if (stale.length > 0) fail(`prebuilt/ is stale (${stale.join(", ")}). Run npm run build:prebuilt, and commit it.`);
  process.exit();
}
for (const name of MODULES.filter(wanted)) {
  if (values.refresh) refreshPrebuilt(name);
  const usePrebuilt = values.prebuilt || (!values["from-source"] && isFresh(name));
  cpSync(usePrebuilt ? prebuiltFolder(name) : compileModule(name), join(root, "dist/wasm"), { recursive: true });
}
if (wanted("typescript")) {
  installPackages();
  run(process.execPath, [join(root, "node_modules/typescript/bin/tsc")]);
  await bundleSandbox();
}
