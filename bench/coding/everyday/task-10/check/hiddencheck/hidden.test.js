import test from 'node:test';
import assert from 'node:assert/strict';
import { rgbToHex } from '../lib/convert.js';

test('rgbToHex', () => {
  assert.equal(rgbToHex({ r: 10, g: 127, b: 255 }), '#0a7fff');
  assert.equal(rgbToHex({ r: 0, g: 0, b: 0 }), '#000000');
  assert.equal(rgbToHex({ r: 255, g: 1, b: 171 }), '#ff01ab');
});
