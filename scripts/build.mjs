// Builds dist/. A module comes from prebuilt/ when its stamp matches, and is compiled otherwise.
//   --prebuilt     never compile      --from-source  always compile
//   --refresh      compile, and replace prebuilt/
//   core, engine, typescript: build only those parts
import { cpSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileModule, isFresh, MODULES, prebuiltFolder, refreshPrebuilt } from "./lib/modules.mjs";
import { root, run } from "./lib/process.mjs";
import { installPackages } from "./lib/setup.mjs";

const flag = { type: "boolean" };
const { values, positionals } = parseArgs({
  options: { prebuilt: flag, "from-source": flag, refresh: flag },
  allowPositionals: true,
});
const wanted = (part) => positionals.length === 0 || positionals.includes(part);

for (const name of MODULES.filter(wanted)) {
  if (values.refresh) refreshPrebuilt(name);
  const usePrebuilt = values.prebuilt || (!values["from-source"] && isFresh(name));
  cpSync(usePrebuilt ? prebuiltFolder(name) : compileModule(name), join(root, "dist/wasm"), { recursive: true });
}
if (wanted("typescript")) {
  installPackages();
  run(process.execPath, [join(root, "node_modules/typescript/bin/tsc")]);
}
