// Runs src/NAME.ts with no compiler, by erasing the few kinds of type syntax that this project and its task call for.
import { readFileSync } from "node:fs";

export function source(name) {
  return readFileSync(`src/${name}.ts`, "utf8").replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "");
}

function url(name) {
  const code = source(name)
    .replace(/import\s+type\s[^"']*["'][^"']*["'];?/g, "")
    .replace(/import\s*\{\s*(type\s+)?OrderLine\s*\}\s*from\s*["'][^"']*["'];?/g, "")
    .replace(/(export\s+)?interface\s+\w+\s*\{[^}]*\}/g, "")
    .replace(/:\s*(readonly\s+)?(string|number|boolean|void|OrderLine)\b(\[\])?/g, "")
    .replace(/\s+as\s+(const|number|OrderLine)\b/g, "")
    .replace(/from\s*["']\.\/(\w+)(\.[jt]s)?["']/g, (_, other) => `from "${url(other)}"`);
  return `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`;
}

export function load(name) {
  return import(url(name));
}
