export function rollDice(count) {
  const rolls = [];
  for (let i = 0; i < count; i++) {
    rolls.push(1 + Math.floor(Math.random() * 6));
  }
  return rolls;
}

export function describe(rolls) {
  const total = rolls.reduce((sum, roll) => sum + roll, 0);
  return `${rolls.join(' + ')} = ${total}`;
}
