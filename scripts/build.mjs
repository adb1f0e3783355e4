// Builds dist/. A module comes from prebuilt/ when its stamp matches, and is compiled otherwise.
//   --prebuilt     never compile      --from-source  always compile
//   --refresh      compile, and replace prebuilt/
//   --check        only fail if src/effects or prebuilt/ is stale
//   core, engine, typescript: build only those parts
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { generateEffects } from "./lib/effects.mjs";
import { compileModule, copyModule, isFresh, MODULES, prebuiltFolder, refreshPrebuilt } from "./lib/modules.mjs";
import { fail, root } from "./lib/process.mjs";
import { buildTypeScript } from "./lib/typescript.mjs";

const flag = { type: "boolean" };
const { values, positionals } = parseArgs({
  options: { prebuilt: flag, "from-source": flag, refresh: flag, check: flag },
  allowPositionals: true,
});
const wanted = (part) => positionals.length === 0 || positionals.includes(part);

/** Replaces a module's files in dist/wasm, which all start with its name. */
function placeModule(name, source) {
  const target = join(root, "dist/wasm");
  if (!existsSync(source)) fail(`${source} is missing. Run npm run build to compile it.`);
  for (const file of existsSync(target) ? readdirSync(target) : []) {
    if (file.startsWith(name)) rmSync(join(target, file));
  }
  copyModule(source, target);
}

const rewritten = values.prebuilt ? [] : await generateEffects({ check: values.check });
if (values.check) {
  if (rewritten.length > 0)
    fail(`${rewritten.join(", ")} no longer follow bindings/effects. Run npm run build, and commit.`);
  const stale = MODULES.filter((name) => !isFresh(name));
  if (stale.length > 0) fail(`prebuilt/ is stale (${stale.join(", ")}). Run npm run build:prebuilt, and commit it.`);
  process.exit();
}
for (const name of MODULES.filter(wanted)) {
  if (values.refresh) refreshPrebuilt(name);
  const usePrebuilt = values.prebuilt || (!values["from-source"] && isFresh(name));
  placeModule(name, usePrebuilt ? prebuiltFolder(name) : compileModule(name));
}
// The readers are trained, not compiled, and go wherever the engine's files go.
if (wanted("typescript")) placeModule("reader", prebuiltFolder("reader"));
if (wanted("typescript")) await buildTypeScript();
