const test = require('node:test');
const assert = require('node:assert/strict');
const { retry } = require('../retry');

test('stops at the first error that is refused', async () => {
  const fatal = new Error('fatal');
  let calls = 0;
  const action = async () => { throw ++calls === 2 ? fatal : new Error('busy'); };
  await assert.rejects(retry(action, { attempts: 5, baseMs: 1, shouldRetry: (e) => e !== fatal }), (e) => e === fatal);
  assert.equal(calls, 2);
});

test('the attempt limit still applies', async () => {
  let calls = 0;
  await assert.rejects(retry(() => { calls++; throw new Error('busy'); }, { baseMs: 1, shouldRetry: () => true }), /busy/);
  assert.equal(calls, 3);
});
