import test from 'node:test';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rollDice } from '../dice.js';

const faces = (rolls) => [...new Set(rolls)].sort((a, b) => a - b);
const upTo = (n) => Array.from({ length: n }, (_, i) => i + 1);

function cli(...args) {
  const out = execFileSync(process.execPath, ['cli.js', ...args], { encoding: 'utf8', timeout: 30000 });
  const [left, total] = out.trim().split(' = ');
  const rolls = left.split(' + ').map(Number);
  assert.equal(rolls.reduce((a, b) => a + b), Number(total));
  return rolls;
}

test('function', () => {
  assert.deepEqual(faces(rollDice(1000)), upTo(6));
  assert.deepEqual(faces(rollDice(1000, 12)), upTo(12));
  assert.equal(rollDice(3, 4).length, 3);
});

test('command line', () => {
  assert.deepEqual(faces(cli('--count', '1000', '--sides', '20')), upTo(20));
  assert.deepEqual(faces(cli('--count', '1000')), upTo(6));
  assert.equal(cli().length, 1);
});
