import assert from "node:assert/strict";
import { test } from "node:test";
import { elementBundle } from "../../bench/page/size.mjs";

test("the element is at most 35 KB gzipped, and Markdown, git and the test runners load only when used", async () => {
  const { gzipped, inputs } = await elementBundle();
  assert.ok(gzipped <= 35_000, `${gzipped} bytes`);
  assert.ok(inputs.includes("dist/web/chat/element.js"));
  assert.deepEqual(
    inputs.filter((path) =>
      /marked|dompurify|isomorphic-git|pyodide|codemirror|sucrase|sandbox\/run|wasm\//.test(path),
    ),
    [],
  );
});

test("importing it on a server defines nothing, and a workspace says what it lacks", async () => {
  const { opfsWorkspace, PipitChat } = await import("pipit-agent/web");
  assert.equal(typeof PipitChat, "function");
  assert.equal(globalThis.customElements?.get("pipit-chat"), undefined);
  await assert.rejects(opfsWorkspace(), { code: "unsupported" });
});
