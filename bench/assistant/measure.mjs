// Plays one conversation to an entrant. What is kept of it holds no text, so the blind apps stay blind.
import { play } from "../deciding/play.mjs";

/** An entrant's `say` gives its own `ms`, and `askedAbout` when it asked a question about a tool. */
export async function measure(app, conversation, entrant) {
  const taken = [];
  const begin = async (world) => {
    const say = await entrant.begin(world);
    return async (message) => {
      const [start, cpuStart] = [performance.now(), await entrant.cpuMs()];
      const result = await say(message).catch((error) => {
        console.error(`A request failed. ${app.isBlind ? "Run a training app to see why." : error.stack}`);
        return { ms: performance.now() - start, failed: true };
      });
      taken.push({ ...result, cpuMs: (await entrant.cpuMs()) - cpuStart });
      return result;
    };
  };
  return (await play(app, conversation, begin)).map(({ wanted, right, untrue, calls }, place) => {
    const { ms, cpuMs, askedAbout, failed } = taken[place];
    const { calls: expected, may = [] } = conversation.turns[place];
    const wantedTools = new Set(expected.map(({ tool }) => tool));
    const counts = (tool) => tool && (wantedTools.has(tool) || !may.includes(tool));
    const named = new Set([...calls.map(({ tool }) => tool), askedAbout].filter(counts));
    return {
      ...{ wanted, right, untrue, ms, cpuMs, failed },
      calls: calls.map(({ right, changes }) => ({ right, changes })),
      namedAll: [...wantedTools].every((tool) => named.has(tool)),
      namedOther: [...named].some((tool) => !wantedTools.has(tool)),
    };
  });
}
