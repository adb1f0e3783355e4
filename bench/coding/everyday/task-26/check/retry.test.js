const test = require('node:test');
const assert = require('node:assert/strict');
const { retry } = require('./retry');

test('retries until the action succeeds', async () => {
  const result = await retry((attempt) => {
    if (attempt < 3) throw new Error('busy');
    return 'done';
  }, { baseMs: 1 });
  assert.equal(result, 'done');
});

test('gives up with the last error', async () => {
  const action = (attempt) => Promise.reject(new Error(`try ${attempt}`));
  await assert.rejects(retry(action, { attempts: 2, baseMs: 1 }), /try 2/);
});
