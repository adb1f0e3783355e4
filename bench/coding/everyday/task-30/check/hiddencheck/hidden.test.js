const test = require('node:test');
const assert = require('node:assert/strict');
const Playlist = require('../lib/playlist');
const { formatTime } = require('../lib/display');

test('pads the seconds', () => {
  assert.deepEqual([185, 60, 9, 754].map((s) => formatTime(s)), ['3:05', '1:00', '0:09', '12:34']);
});

test('wraps', () => {
  const list = new Playlist(['a', 'b', 'c'].map((title) => ({ title, seconds: 1 })));
  assert.deepEqual([1, 2, 3, 4].map(() => list.next().title), ['b', 'c', 'a', 'b']);
});
