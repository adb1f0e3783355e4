import test from 'node:test';
import assert from 'node:assert/strict';
import { validateBooking } from '../src/validate.js';

const booking = { roomId: 'attic', startHour: 9, endHour: 10, attendees: 3 };
const fields = (changes) => validateBooking({ ...booking, ...changes }).map((e) => e.field);

test('accepts a good booking', () => {
  assert.deepEqual(fields({}), []);
});

test('reports each problem', () => {
  assert.deepEqual(fields({ roomId: 'cellar' }), ['roomId']);
  assert.deepEqual(fields({ endHour: 9, attendees: 0 }), ['endHour', 'attendees']);
});
