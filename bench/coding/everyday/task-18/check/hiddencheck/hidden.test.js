const test = require('node:test');
const assert = require('node:assert/strict');
const { PlantStore } = require('../src/store');
const { handle } = require('../src/routes');

test('deletes', () => {
  const store = new PlantStore();
  for (const species of ['fern', 'cactus', 'moss']) store.add(species);
  store.remove(1);
  assert.equal(store.get(1), undefined);
  const status = (method, path) => handle(store, { method, path }).status;
  assert.equal(status('DELETE', '/plants/2'), 204);
  assert.equal(status('DELETE', '/plants/2'), 404);
  assert.equal(status('DELETE', '/plants/99'), 404);
  assert.equal(status('GET', '/plants/2'), 404);
  assert.deepEqual(handle(store, { method: 'GET', path: '/plants' }).body, [{ id: 3, species: 'moss' }]);
});
