// The globals of Node's that a worker lacks, or has in another form.
import process from "node:process";
import { Buffer } from "buffer";

/** The port of `assert` compares own properties, and a browser's URL has none: any two would be equal. */
class ComparableUrl extends URL {
  constructor(url: string | URL, base?: string | URL) {
    super(url, base);
    const href = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(ComparableUrl.prototype), "href");
    Object.defineProperty(this, "href", { ...href, enumerable: true });
  }
}

export function installGlobals(): void {
  Object.assign(globalThis, {
    process,
    global: globalThis,
    Buffer,
    URL: Object.defineProperty(ComparableUrl, "name", { value: "URL" }),
    setImmediate: (callback: (...args: unknown[]) => void, ...args: unknown[]) => setTimeout(callback, 0, ...args),
    clearImmediate: (timer: number) => clearTimeout(timer),
  });
}

/** Gives `process` a fresh exit code and an `exit`, for one test file. */
export function watchExit() {
  let wasCalled = false;
  process.exitCode = undefined;
  const called = new Promise<void>((resolve) => {
    process.exit = (code) => {
      process.exitCode = code ?? process.exitCode;
      wasCalled = true;
      resolve();
      throw new Error("process.exit was called.");
    };
  });
  return { called, wasCalled: () => wasCalled, code: () => Number(process.exitCode ?? 0) };
}
