// How often each line ran, from the tools that each language ships with.
import { readdir, readFile } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Coverage } from "../../bindings/coding/workspace.js";

/** Python that counts the lines run under the current folder, and writes them at exit to the file in PIPIT_COVERAGE. */
export const TRACE_PYTHON = `
def trace_lines():
    import atexit, collections, json, os, sys, threading
    root, file, counts, tracers = os.getcwd() + os.sep, os.environ.pop("PIPIT_COVERAGE"), {}, {}
    def tracer_for(path):
        if not path.startswith(root) or "site-packages" in path: return None
        lines = counts[path[len(root):].replace(os.sep, "/")] = collections.defaultdict(int)
        def on_line(frame, event, _):
            if event == "line": lines[frame.f_lineno] += 1
            return on_line
        return on_line
    def on_call(frame, event, _):
        path = frame.f_code.co_filename
        if path not in tracers: tracers[path] = tracer_for(path)
        return tracers[path]
    def write():
        sys.settrace(None)
        with open(file, "w") as out: json.dump(counts, out)
    atexit.register(write)
    threading.settrace(on_call)
    sys.settrace(on_call)
`;

export async function pythonCoverage(file: string): Promise<Coverage> {
  return JSON.parse(await readFile(file, "utf8"));
}

interface ScriptCoverage {
  url: string;
  functions: { ranges: { startOffset: number; endOffset: number; count: number }[] }[];
}

/** From the files that NODE_V8_COVERAGE has each process write. */
export async function nodeCoverage(folder: string, root: string): Promise<Coverage> {
  const coverage: Coverage = Object.create(null);
  for (const name of await readdir(folder)) {
    const { result }: { result: ScriptCoverage[] } = JSON.parse(await readFile(join(folder, name), "utf8"));
    for (const { url, functions } of result.filter(({ url }) => url.startsWith("file:"))) {
      const path = relative(root, fileURLToPath(url)).replaceAll(sep, "/");
      if (isAbsolute(path) || /^\.\.\/|(^|\/)node_modules\//.test(path)) continue;
      const source = await readFile(join(root, path), "utf8").catch(() => "");
      const ranges = functions.flatMap(({ ranges }) => ranges);
      // Node blanks out types, and adds one comment. Any other compiler leaves offsets that are not the file's.
      const added = (ranges[0]?.endOffset ?? -1) - source.length;
      if (added !== 0 && added !== `\n\n//# sourceURL=${url}`.length) continue;
      const counts = new Float64Array(source.length);
      ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
      for (const { startOffset, endOffset, count } of ranges) counts.fill(count, startOffset, endOffset);
      const lines = coverage[path] ?? {};
      let offset = 0;
      for (const [index, line] of source.split("\n").entries()) {
        // The brace of "} else if (x) {" belongs to the block before.
        const column = /[^\s}]/.exec(line)?.index ?? line.indexOf("}");
        if (column >= 0) lines[index + 1] = (lines[index + 1] ?? 0) + (counts[offset + column] ?? 0);
        offset += line.length + 1;
      }
      coverage[path] = lines;
    }
  }
  return coverage;
}

/** From a profile, which names files by their module's path and has a block once for each package that was tested. */
export async function goCoverage(file: string, root: string): Promise<Coverage> {
  const module = /^module\s+"?([^\s"]+)/m.exec(await readFile(join(root, "go.mod"), "utf8"))?.[1] ?? "";
  const blocks = new Map<string, number>();
  for (const [, block = "", count] of (await readFile(file, "utf8")).matchAll(/^(.+) \d+ (\d+)$/gm))
    blocks.set(block, (blocks.get(block) ?? 0) + Number(count));
  const coverage: Coverage = Object.create(null);
  for (const [block, count] of blocks) {
    const [, path = "", first, last] = /^(.+):(\d+)\.\d+,(\d+)\.\d+$/.exec(block.slice(module.length + 1)) ?? [];
    const lines = coverage[path] ?? {};
    for (let line = Number(first); line <= Number(last); line++) lines[line] = Math.max(lines[line] ?? 0, count);
    if (count > 0) coverage[path] = lines;
  }
  return coverage;
}
