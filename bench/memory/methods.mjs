// Each method turns a case into a call, or null.
import { Agent, tool } from "../../dist/bindings/index.js";

function toolsOf(definitions) {
  const define = ({ description, parameters }) => tool({ description, inputSchema: parameters, execute: () => "done" });
  return Object.fromEntries(definitions.map((definition) => [definition.name, define(definition)]));
}

/** A session whose one earlier turn is the case's `previous`. */
function sessionAfter(agent, { prompt, tool, args }) {
  return agent.session({ version: 1, turns: [{ prompt, calls: [{ tool, args, result: "done" }], answer: "" }] });
}

/** Runs until the action, or the first word of an answer: the length of an answer is not what is measured. */
function byAgent(options) {
  const agent = new Agent({ ...options, tools: toolsOf(options.tools) });
  return async ({ prompt, previous }) => {
    for await (const event of (previous ? sessionAfter(agent, previous) : agent).stream(prompt)) {
      if (event.type === "text-delta") break;
      const step = event.type === "finish" ? event.result.steps[0] : undefined;
      if (step) return { call: { tool: step.tool, args: step.args }, settled: step.source === "memory" };
    }
    return { call: null };
  };
}

export const METHODS = {
  pipit: ({ model, memory, tools }) => byAgent({ model, memory, tools }),

  /** Memory's best draft, however doubtful, with no model. */
  memory:
    ({ memory, tools }) =>
    async ({ prompt, previous }) => {
      const { advice } = await memory.recall({ prompt, tools, previous });
      return { call: advice?.drafts?.[0] ?? null, settled: advice?.verdict === "settle" };
    },

  /** The agent with no examples. */
  model: ({ model, tools }) => byAgent({ model, tools }),

  /** The five nearest examples, copied by score into one prompt; a prefilled reply; three tries. Same engine and cache. */
  plain: ({ model, memory, tools }) =>
    byAgent({
      model: {
        traits: () => ({ prefill: true }),
        generate: (request, options) => model.generate({ ...request, maxTokens: 100 }, options),
      },
      memory: { recall: async (query, options) => ({ ...(await memory.recall(query, options)), advice: null }) },
      tools,
    }),
};

/** Time is the processor's, over all threads, so that other work on the machine does not count. */
export async function measure(method, cases) {
  const results = [];
  for (const expected of cases) {
    const start = process.cpuUsage();
    const outcome = await method(expected);
    const { user, system } = process.cpuUsage(start);
    results.push({ expected, ...outcome, ms: (user + system) / 1000 });
  }
  return results;
}
