import { parseArgs } from 'node:util';
import { describe, rollDice } from './dice.js';

const { values } = parseArgs({
  options: {
    count: { type: 'string', default: '1' },
  },
});

console.log(describe(rollDice(Number(values.count))));
