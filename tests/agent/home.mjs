// A small app for the agent's tests.
import { Agent, tool } from "pipit-agent";
import { scriptedModel } from "pipit-agent/testing";

export const lightSchema = {
  type: "object",
  properties: { room: { type: "string" }, level: { type: "integer", minimum: 0, maximum: 100 } },
  required: ["room", "level"],
};

export const dim = (room, level) => ({ tool: "set_light", args: { room, level } });

/** An agent whose model follows `script`, and the list of the calls that really ran. */
export function home(script, { traits, tools, ...options } = {}) {
  const ran = [];
  const recorded = (name, output) => (args) => {
    ran.push({ tool: name, args });
    return output;
  };
  const model = Array.isArray(script) ? scriptedModel(script, traits) : script;
  const agent = new Agent({
    model,
    tools: {
      set_light: tool({ description: "Set a light.", inputSchema: lightSchema, execute: recorded("set_light", "set") }),
      get_status: tool({ description: "Report the status.", execute: recorded("get_status", { up: true }) }),
      ...tools,
    },
    ...options,
  });
  return { agent, model, ran };
}

/** A callback that gives these replies in order, and keeps its prompts. */
export function callback(...replies) {
  const prompts = [];
  return Object.assign((prompt) => replies[prompts.push(prompt) - 1], { prompts });
}

export async function eventsOf(stream) {
  const events = [];
  for await (const event of stream) events.push(event);
  return events;
}

export const textOf = (events) => events.flatMap((event) => (event.type === "text-delta" ? event.text : [])).join("");
