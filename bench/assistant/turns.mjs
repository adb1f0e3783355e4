// Entrants take turns at each conversation, so that a busy moment of the machine falls on all of them.
import { openResults } from "./results.mjs";

async function takeTurnsAt(app, conversations, entrants, options) {
  const keys = Object.keys(entrants);
  const results = Object.fromEntries(keys.map((key) => [key, openResults(app, key, options)]));
  const entered = new Map();
  try {
    for (const key of keys.filter((key) => conversations.some(({ id }) => !results[key].has(id)))) {
      console.error(`${app.name}: entering ${key}`);
      entered.set(key, await entrants[key].enter(app));
      results[key].set("opening", await entrants[key].warmUp(entered.get(key)));
    }
    for (const [round, conversation] of conversations.entries()) {
      const order = keys.map((_, place) => keys[(place + round) % keys.length]);
      for (const key of order.filter((key) => !results[key].has(conversation.id))) {
        results[key].set(conversation.id, await entrants[key].play(entered.get(key), conversation));
      }
      if (entered.size > 0) console.error(`${app.name}: ${round + 1} of ${conversations.length}`);
    }
  } finally {
    for (const entrant of entered.values()) await entrant.close();
  }
  const kept = (key) => ({
    opening: results[key].get("opening"),
    played: conversations.map(({ id }) => results[key].get(id)),
  });
  return Object.fromEntries(keys.map((key) => [key, kept(key)]));
}

/**
 * `plan(app)` gives `conversations`, and `entrants` by key: `{ enter(app), warmUp(entered), play(entered, conversation) }`.
 * One is entered only if it has something left to play. Gives by key what `warmUp` and `play` gave, over all the apps.
 */
export async function takeTurns(apps, plan, options) {
  const all = {};
  for (const app of apps) {
    const { conversations, entrants } = plan(app);
    for (const [key, { opening, played }] of Object.entries(await takeTurnsAt(app, conversations, entrants, options))) {
      all[key] ??= { openings: [], played: [] };
      all[key].openings.push(opening);
      all[key].played.push(...played);
    }
  }
  return all;
}
