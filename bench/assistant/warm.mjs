// Warm requests. An entrant that stands in several rows plays once.
import { ENTRANTS } from "./entrants.mjs";
import { measure } from "./measure.mjs";
import { takeTurns } from "./turns.mjs";

/** Each one's `openings` are its first requests, which are not among the warm ones. */
export function playWarm(apps, keys, options) {
  const plan = (app) => {
    const play = (entered, conversation) => measure(app, conversation, entered);
    async function warmUp(entered) {
      const turns = [];
      for (const conversation of app.warmUps) turns.push(...(await play(entered, conversation)));
      return turns[0];
    }
    const entrants = Object.fromEntries(keys.map((key) => [key, { enter: ENTRANTS[key].enter, warmUp, play }]));
    return { conversations: app.sample, entrants };
  };
  return takeTurns(apps, plan, options);
}
