import assert from "node:assert/strict";
import test from "node:test";
import { Emitter } from "../src/emitter.js";
import { Store } from "../src/store.js";

test("calls listeners in order", () => {
  const emitter = new Emitter();
  const seen = [];
  emitter.on("tick", (n) => seen.push(n));
  emitter.on("tick", (n) => seen.push(n * 2));
  emitter.emit("tick", 2);
  assert.deepEqual(seen, [2, 4]);
});

test("a store announces changes", () => {
  const store = new Store({ open: false });
  let latest;
  store.on("change", (state) => (latest = state));
  store.update({ open: true });
  assert.deepEqual(latest, { open: true });
});
