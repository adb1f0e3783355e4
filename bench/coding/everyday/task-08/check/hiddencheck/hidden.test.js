import test from 'node:test';
import assert from 'node:assert/strict';
import { validateBooking } from '../src/validate.js';

const errors = (roomId, attendees, endHour = 10) => validateBooking({ roomId, attendees, startHour: 9, endHour });

test('capacity', () => {
  assert.equal(errors('attic', 4).length, 0);
  assert.equal(errors('hall', 40).length, 0);
  assert.equal(errors('garden', 11).length, 1);
  assert.equal(errors('attic', 5, 8).length, 2);
  const [error] = errors('attic', 5);
  assert.equal(typeof error.field, 'string');
  assert.equal(typeof error.message, 'string');
});
