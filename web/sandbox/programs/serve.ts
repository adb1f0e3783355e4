import { messageOf } from "../../../bindings/error.js";
import type { FileSet, Job, Program, Report } from "../protocol.js";

/** Of output past twice this, the start and the end are kept. A test that prints forever must not swamp the page. */
const KEPT_CHARACTERS = 128 << 10;

/** Turns a program into what the sandbox's worker calls. */
export function serving(program: Program): (port: MessagePort, assets: FileSet) => void {
  return (port, assets) => {
    const report = (message: Report) => port.postMessage(message);
    let printed = 0;
    let tail = "";
    const print = (text: string) => {
      const room = Math.max(KEPT_CHARACTERS - printed, 0);
      printed += text.length;
      if (room > 0) report({ text: text.slice(0, room) });
      tail += text.slice(room);
      if (tail.length > 2 * KEPT_CHARACTERS) tail = tail.slice(-KEPT_CHARACTERS);
    };
    const ready = program(assets, print);
    ready.catch(() => {});
    port.onmessage = async ({ data }: MessageEvent<Job>) => {
      try {
        const ending = await (await ready)(data);
        report({ text: printed > KEPT_CHARACTERS + tail.length ? `\n[output left out]\n${tail}` : tail });
        report(ending);
      } catch (error) {
        report({ problem: messageOf(error) });
      }
    };
  };
}
