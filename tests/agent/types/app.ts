// It is compiled and never run.
import { trace } from "@opentelemetry/api";
import { Agent, type RunResult, type Session, type Step, tool } from "pipit-agent";
import { evaluate } from "pipit-agent/testing";
import { z } from "zod";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function is<Wanted>(): <Actual>(
  value: Actual,
  ...mismatch: Same<Actual, Wanted> extends true ? [] : [never]
) => void;

const agent = new Agent({
  tracer: trace.getTracer("app"),
  tools: {
    order: tool({
      inputSchema: z.object({ item: z.string(), count: z.number().default(1) }),
      execute: async ({ count }) => ({ total: count * 2 }),
      reply: ({ args, output }) => `${args.count.toFixed()} for ${output.total.toFixed()}`,
    }),
    hours: tool({ execute: () => ["9 to 5"] }),
  },
});

const result = await agent.session().run("two teas");
is<{ total: number } | string[] | undefined>()(result.value);
for (const step of result.steps) {
  is<"order" | "hours">()(step.tool);
  if (step.tool !== "order") continue;
  is<{ total: number } | undefined>()(step.output);
  // A step holds the arguments before the schema's defaults.
  is<number | undefined>()(step.args.count);
}
for await (const event of agent.stream("when are you open?")) {
  if (event.type === "finish-step" && event.step.tool === "hours") is<string[] | undefined>()(event.step.output);
}

const [added] = (await agent.addTool("ping", tool({ execute: () => 1 })).run("ping")).steps;
if (added?.tool === "ping") is<number | undefined>()(added.output);
const [loose] = (await new Agent().addTool("ping", "Ping.", () => 1).run("ping")).steps;
is<string | undefined>()(loose?.tool);
is<Record<string, unknown> | undefined>()(loose?.args);

// What knows no tools takes any agent's.
export const general: [Agent, Session, RunResult, Step[]] = [agent, agent.session(), result, result.steps];
await evaluate(agent, [{ turns: [{ say: "tea", calls: [{ tool: "order", args: { item: "tea" } }] }] }]);

// @ts-expect-error There is no such option.
await agent.run("tea", { language: "en" });
// @ts-expect-error It needs a claim.
await agent.session().resume("id", { approved: true });
