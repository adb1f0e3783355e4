import { Agent, tool } from "pipit-agent";
import { localModel } from "pipit-agent/local";

const turn_on_light = tool({
  description: "Turn on the light in a room.",
  inputSchema: { type: "object", properties: { room: { enum: ["hall", "kitchen"] } }, required: ["room"] },
  execute: ({ room }) => `The ${room} light is on`,
});
const agent = new Agent({ model: await localModel(process.argv[2], { threads: 1 }), tools: { turn_on_light } });
console.log((await agent.run("Turn on the light in the kitchen")).value);
