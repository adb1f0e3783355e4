// A Chromium of its own for each entrant, so that its processor time, memory and downloads are nobody else's.
import { existsSync, readFileSync } from "node:fs";
import { openPage } from "../../tests/support/browser.mjs";

const SAMPLE_MS = 20;
const CACHED = { "cache-control": "max-age=86400" };

/** The page is not isolated, so every engine has one thread. `call` runs a function of the module at `script`. */
export async function openTab(script, files) {
  const served = [];
  const onFile = (file) => served.push(file);
  const { page, context, close } = await openPage({ files, onFile, headers: CACHED, onDisk: true });
  const browser = context.browser();
  const session = await browser.newBrowserCDPSession();
  const processes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  // As one text, since Playwright is slow to copy large objects.
  const inPage = async ([script, name, words]) => (await import(script))[name](...JSON.parse(words));

  return {
    ...{ page, served, close },
    call: (name, ...words) => page.evaluate(inPage, [script, name, JSON.stringify(words)]),
    cpuMs: async () => (await processes()).reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0),

    /**
     * The most memory of the page's process, with its workers, during `work`. Its `footprint` is its own pages, as in
     * Chromium's task manager, and `resident` adds those that it shares, such as the browser's code. Only Linux tells.
     */
    async peakMemory(work) {
      const renderers = (await processes()).filter(({ type }) => type === "renderer" && process.platform === "linux");
      const peak = { footprint: 0, resident: 0 };
      const sample = () => {
        for (const { id } of renderers.filter(({ id }) => existsSync(`/proc/${id}`))) {
          const status = readFileSync(`/proc/${id}/status`, "utf8");
          const bytes = (name) => 1024 * (new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0);
          peak.footprint = Math.max(peak.footprint, bytes("RssAnon") + bytes("VmSwap"));
          peak.resident = Math.max(peak.resident, bytes("VmHWM"));
        }
      };
      const timer = setInterval(sample, SAMPLE_MS);
      await work().finally(() => clearInterval(timer));
      sample();
      return peak;
    },

    /** The longest task on the page's thread during `work`, by the clock and by the processor. */
    async longestTask(work) {
      await browser.startTracing(page, { categories: ["-*", "toplevel"] });
      await work();
      const { traceEvents } = JSON.parse(await browser.stopTracing());
      const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
      const main = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf));
      const tasks = traceEvents.filter((event) => event.dur && main.has(threadOf(event)));
      if (tasks.length === 0) throw new Error("Chromium's trace has no task of the page's thread.");
      const longest = (key) => tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000;
      return { ms: longest("dur"), cpuMs: longest("tdur") };
    },
  };
}
