import test from 'node:test';
import assert from 'node:assert/strict';
import { hexToRgb, rgbToCss } from '../lib/convert.js';
import { textColourFor } from '../lib/contrast.js';

test('converts hex to CSS', () => {
  assert.equal(rgbToCss(hexToRgb('#FF8000')), 'rgb(255, 128, 0)');
});

test('picks readable text', () => {
  assert.equal(textColourFor('#101030'), '#ffffff');
});
