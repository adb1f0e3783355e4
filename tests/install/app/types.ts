import { Agent, Memory, PipitError, tool } from "pipit-agent";
import { mcpTools } from "pipit-agent/adapters";
import { CodingAgent } from "pipit-agent/coding";
import { localModel } from "pipit-agent/local";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { opfsWorkspace } from "pipit-agent/web";

const tools = { ping: tool({ description: "Ping.", execute: () => "pong" }) };
const agent = new Agent({ model: await localModel(), tools, memory: await Memory.open() });
export const ok: boolean = (await agent.run("ping")).ok;
export const busy: boolean = document.createElement("pipit-chat").busy;

// Each of these would pass if its import had resolved to `any`.
// @ts-expect-error
agent.run(1);
// @ts-expect-error
new PipitError("no-such-code", "");
// @ts-expect-error
new CodingAgent({ workspace: 1 });
// @ts-expect-error
localModel(1);
// @ts-expect-error
nodeWorkspace(1);
// @ts-expect-error
opfsWorkspace(1);
// @ts-expect-error
scriptedModel(1);
// @ts-expect-error
mcpTools(1);
