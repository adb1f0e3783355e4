const test = require('node:test');
const assert = require('node:assert/strict');
const { PlantStore } = require('../src/store');
const { handle } = require('../src/routes');

test('creates and fetches a plant', () => {
  const store = new PlantStore();
  assert.equal(handle(store, { method: 'POST', path: '/plants', body: { species: 'fern' } }).status, 201);
  assert.deepEqual(handle(store, { method: 'GET', path: '/plants/1' }).body, { id: 1, species: 'fern' });
  assert.equal(handle(store, { method: 'GET', path: '/plants/2' }).status, 404);
});
