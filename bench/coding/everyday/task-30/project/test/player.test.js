const test = require('node:test');
const assert = require('node:assert/strict');
const Playlist = require('../lib/playlist');
const { nowPlaying } = require('../lib/display');

test('moves between tracks', () => {
  const list = new Playlist([{ title: 'Dawn', seconds: 200 }, { title: 'Dusk', seconds: 95 }]);
  assert.equal(nowPlaying(list), 'Dawn (3:20)');
  assert.equal(list.next().title, 'Dusk');
  assert.equal(list.previous().title, 'Dawn');
});

test('shows an empty playlist', () => {
  assert.equal(nowPlaying(new Playlist([])), 'Nothing playing');
});
