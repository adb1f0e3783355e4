import assert from "node:assert/strict";
import test from "node:test";
import { albums, allTags } from "../src/gallery.js";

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
