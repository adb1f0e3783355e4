// Writes NOTICES.md from the licence files of whatever dist/ holds in compiled or bundled form.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./lib/process.mjs";
import { sources, toolchain } from "./lib/toolchain.mjs";
import { lastBuild } from "./lib/typescript.mjs";

const INTRODUCTION = `# Notices

Pipit's own licence is in [LICENSE](LICENSE). The package also holds the work below: the C and C++ libraries are compiled
into \`dist/wasm\`, and the npm packages are bundled into \`dist/browser\`, \`dist/sandbox\` and \`dist/syntax\`. Models are downloaded
separately, under their own licences. \`npm run notices\` writes this file.
`;

const COPYRIGHT_COMMENT = /^\/\/ (Copyright|\(C\)).*(\n\/\/.*)+/gm;
/** Packages with a notice that no licence file of theirs holds, and the folder whose code has it. */
const NOTICES_IN_SOURCE = { diff3: ".", pako: "lib/zlib" };

const read = (...path) =>
  readFileSync(join(...path), "utf8")
    .replace(/[ \t\r\f]+$/gm, "")
    .replace(/^\n+|\n+$/g, "");

/** The distinct `//` comments under a folder that match, for notices that stand only in source files. */
function comments(folder, pattern) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(cpp|hpp|js)$/.test(name));
  const found = files.sort().flatMap((name) => read(folder, name).match(pattern) ?? []);
  return [...new Set(found)].join("\n").replace(/^\/\/ ?/gm, "");
}

function compiledNotices() {
  const llama = join(sources, "llama.cpp");
  const kernels = join(llama, "ggml/src/ggml-cpu");
  const emscripten = join(toolchain().emscripten, "lib/emscripten-4.0.9");
  const jsonAuthors = comments(join(sources, "json"), /(?<=SPDX-FileCopyrightText: ).*/g).replace(/^/gm, "Copyright ");
  const llvm = (name, folder) => [name, read(emscripten, "system/lib", folder, "LICENSE.TXT")];
  return [
    ["llama.cpp and ggml", `${read(llama, "LICENSE")}\n\nYaRN: ${comments(kernels, /MIT licensed\. Copyright.*/g)}`],
    ["tinyBLAS (in ggml)", comments(join(kernels, "llamafile"), COPYRIGHT_COMMENT)],
    ["nlohmann_json", `${read(llama, "licenses/LICENSE-jsonhpp")}\n\n${jsonAuthors}`],
    ["hnswlib", read(sources, "hnswlib/hnswlib/LICENSE")],
    ["Emscripten", read(emscripten, "LICENSE")],
    ["musl", read(emscripten, "system/lib/libc/musl/COPYRIGHT")],
    llvm("libc++", "libcxx"),
    llvm("libc++abi", "libcxxabi"),
    llvm("libunwind", "libunwind"),
    llvm("compiler-rt", "compiler-rt"),
  ];
}

function packageNotice(path) {
  const folder = join(root, path);
  const { name, license, author } = JSON.parse(read(folder, "package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.sort().map((file) => read(folder, file));
  if (name in NOTICES_IN_SOURCE) texts.push(comments(join(folder, NOTICES_IN_SOURCE[name]), COPYRIGHT_COMMENT));
  const declared = `This package has no licence file. It declares the licence ${license}.`;
  return [name, texts.join("\n\n") || (author ? `${declared}\nAuthor: ${author.name ?? author}` : declared)];
}

const namesByText = new Map();
for (const [name, text] of [...compiledNotices(), ...lastBuild().bundled.map(packageNotice)]) {
  namesByText.set(text, new Set(namesByText.get(text)).add(name));
}
const sections = [...namesByText].map(([text, names]) => `## ${[...names].join(", ")}\n\n~~~~text\n${text}\n~~~~\n`);
writeFileSync(join(root, "NOTICES.md"), [INTRODUCTION, ...sections].join("\n"));
