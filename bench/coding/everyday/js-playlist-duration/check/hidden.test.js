import assert from "node:assert/strict";
import test from "node:test";
import { Playlist } from "./playlist.js";
import { printable } from "./print.js";

test("adds, removes and prints", () => {
  const playlist = new Playlist("Focus");
  playlist.add("Rain", 200);
  playlist.add("Waves", 95);
  playlist.remove("Rain");
  assert.equal(printable(playlist), "Focus\n1. Waves");
});

test("totalSeconds", () => {
  const playlist = new Playlist("Focus");
  assert.equal(playlist.totalSeconds(), 0);
  playlist.add("Rain", 200);
  playlist.add("Waves", 95);
  assert.equal(playlist.totalSeconds(), 295);
  playlist.remove("Rain");
  assert.equal(playlist.totalSeconds(), 95);
});
