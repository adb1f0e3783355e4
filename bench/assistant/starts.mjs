// The first request of a returning visitor: the page is loaded again for each, with its files and models in its caches.
import { opensWithCall } from "./apps.mjs";
import { measure } from "./measure.mjs";
import { openPipit } from "./pipit.mjs";
import { takeTurns } from "./turns.mjs";

const opening = (conversation) => ({ ...conversation, turns: conversation.turns.slice(0, 1) });

/**
 * `starters` has Pipit's `settings` by key, and `pauseMs`, for which the visitor types once all has loaded. With
 * `countsLoading`, the time is from when the page was asked for.
 */
export function playStarts(apps, starters, options) {
  const plan = (app) => {
    const entrant = ({ settings, pauseMs = 0, countsLoading }) => {
      async function play(tab, conversation) {
        const cpuStart = await tab.cpuMs();
        // A reload would ask the server about each file again, which a return to the page does not.
        await tab.page.goto(tab.page.url());
        const loading = { ms: await tab.load(), cpuMs: (await tab.cpuMs()) - cpuStart };
        await tab.call("type", pauseMs);
        const [turn] = await measure(app, opening(conversation), tab);
        return [countsLoading ? { ...turn, ms: turn.ms + loading.ms, cpuMs: turn.cpuMs + loading.cpuMs } : turn];
      }
      async function firstVisit(tab) {
        await tab.load();
        await tab.call("warm");
        await measure(app, opening(app.warmUps[0]), tab);
      }
      return { enter: () => openPipit(app, settings), warmUp: firstVisit, play };
    };
    return {
      conversations: app.sample.filter(opensWithCall).slice(0, Math.ceil(options.starts / apps.length)),
      entrants: Object.fromEntries(Object.entries(starters).map(([key, starter]) => [key, entrant(starter)])),
    };
  };
  return takeTurns(apps, plan, options);
}
