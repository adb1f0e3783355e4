import type { TestOutput } from "../../bindings/coding/workspace.js";
import { PipitError } from "../../bindings/error.js";
import type { FileSet, Job, Report } from "./protocol.js";

/** No source of any kind is on the network. The frame's worker inherits this. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";

const WORKER = `onmessage = async ({ data: { program, assets }, ports: [port] }) => {
  const { default: serve } = await import("data:text/javascript," + encodeURIComponent(program));
  serve(port, assets);
};`;

// Tests run in a worker, not in the frame, which may share the page's thread and could not be stopped.
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = ({ source, data, ports: [control, port] }) => {
  if (source !== parent) return;
  const worker = new Worker("data:text/javascript," + encodeURIComponent(${JSON.stringify(WORKER)}), { type: "module" });
  worker.postMessage(data, [port]);
  control.onmessage = () => worker.terminate();
  control.postMessage("started");
};
</script>`;

const START_TIMEOUT_MS = 20_000;
const TIME_LIMIT_EXIT_CODE = 124;

/** A program in a worker on an opaque origin, with no network and no storage. It runs one job. */
export class Sandbox {
  readonly #frame = document.createElement("iframe");
  readonly #control = new MessageChannel();
  readonly #channel = new MessageChannel();
  readonly #started: Promise<boolean>;

  constructor(program: string, assets: FileSet) {
    const frame = this.#frame;
    frame.sandbox.add("allow-scripts");
    frame.hidden = true;
    frame.srcdoc = FRAME;
    const ports = [this.#control.port2, this.#channel.port2];
    frame.addEventListener("load", () => frame.contentWindow?.postMessage({ program, assets }, "*", ports), {
      once: true,
    });
    document.documentElement.append(frame);
    // A page's own policy applies to the frame too, and a script that it blocks fails silently.
    this.#started = new Promise((resolve) => {
      this.#control.port1.onmessage = () => resolve(true);
      setTimeout(resolve, START_TIMEOUT_MS, false);
    });
  }

  /** When the signal fires, it resolves with the output so far. */
  run(job: Job, signal: AbortSignal): Promise<TestOutput> {
    const port = this.#channel.port1;
    let output = "";
    let stop = () => {};
    return new Promise<TestOutput>((resolve, reject) => {
      const fail = (message: string) => reject(new PipitError("unsupported", message));
      stop = () => resolve({ exitCode: TIME_LIMIT_EXIT_CODE, output });
      signal.addEventListener("abort", stop);
      if (signal.aborted) stop();
      port.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("text" in data) output += data.text;
        else if ("exitCode" in data) resolve({ ...data, output });
        else fail(data.problem);
      };
      port.postMessage(job);
      const advice = "The page's Content-Security-Policy must allow inline scripts, eval and data: workers.";
      void this.#started.then((started) => started || fail(`The sandbox for tests did not start. ${advice}`));
    }).finally(() => {
      signal.removeEventListener("abort", stop);
      this.close();
    });
  }

  close(): void {
    this.#control.port1.postMessage("end");
    this.#control.port1.close();
    this.#channel.port1.close();
    this.#frame.remove();
  }
}
