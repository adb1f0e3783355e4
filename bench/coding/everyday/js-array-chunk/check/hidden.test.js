import assert from "node:assert/strict";
import test from "node:test";
import { chunk } from "./src/arrays.js";
import { albums, allTags } from "./src/gallery.js";

const photos = [
  { album: "coast", tags: ["sea", "boat"] },
  { album: "city", tags: ["night"] },
  { album: "coast", tags: ["sea"] },
];

test("groups photos by album", () => {
  assert.deepEqual(albums(photos), { coast: [photos[0], photos[2]], city: [photos[1]] });
});

test("lists each tag once", () => {
  assert.deepEqual(allTags(photos), ["boat", "night", "sea"]);
});

test("chunk", () => {
  const items = [1, 2, 3, 4, 5];
  assert.deepEqual(chunk(items, 2), [[1, 2], [3, 4], [5]]);
  assert.deepEqual(items, [1, 2, 3, 4, 5]);
  assert.deepEqual(chunk(["a", "b", "c"], 3), [["a", "b", "c"]]);
  assert.deepEqual(chunk([1], 4), [[1]]);
  assert.deepEqual(chunk([], 2), []);
});
