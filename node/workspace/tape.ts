/**
 * A module for tape to load first. tape reports assertions and not tests, cannot run one test alone, and dies of the
 * first exception. This writes TAP with a point for each test to the file in PIPIT_REPORT, and takes `--grep`.
 */
export const REPORT_TAPE = String.raw`
const { Test } = require(require.resolve("tape", { paths: [process.cwd()] }));
const pattern = process.argv.find((word) => word.startsWith("--grep="))?.slice("--grep=".length);
const points = [];
const ofSubtests = new WeakMap();

const { run } = Test.prototype;
Test.prototype.run = function () {
  let point = ofSubtests.get(this);
  if (!point) {
    this._skip ||= pattern !== undefined && !new RegExp("^" + pattern + "$").test(this.name);
    point = { name: String(this.name).replace(/\s+/g, " "), isSkipped: this._skip, isOpen: true };
    points.push(point);
    this.once("end", () => (point.isOpen = false));
  }
  this.on("test", (subtest) => ofSubtests.set(subtest, point));
  this.prependListener("result", (result) => {
    if (typeof result === "string" || result.ok || result.todo) return;
    point.hasFailed = true;
    result.name = point.name + ": " + result.name;
    // Its stack would pass for a crash.
    if (result.operator !== "error") delete result.error;
  });
  try {
    return run.call(this);
  } catch (error) {
    this.error(error instanceof Error ? error : new Error(String(error)));
    if (!this.calledEnd) this.end();
  }
};

let hasDied = false;
process.on("uncaughtExceptionMonitor", () => (hasDied = true));
process.on("exit", () => {
  const line = ({ name, hasFailed, isOpen, isSkipped }) =>
    (hasFailed || isOpen ? "not ok - " : "ok - ") + name.replaceAll("#", "\\#") + (isSkipped ? " # SKIP" : "");
  // With no plan, the report proves nothing of the tests that never ran.
  const plan = hasDied || points.some(({ isOpen }) => isOpen) ? [] : ["1.." + points.length];
  require("node:fs").writeFileSync(process.env.PIPIT_REPORT, [...points.map(line), ...plan, ""].join("\n"));
});
`;
