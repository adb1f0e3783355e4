import { Agent, Memory } from "pipit-agent";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { scriptedModel } from "pipit-agent/testing";
import { features } from "./src/features.js";

const { act, remember } = features({ Agent, Memory });

async function code() {
  const model = scriptedModel([{ tool: "write_file", args: { path: "a.txt", content: "a" } }, "Done."]);
  const agent = new CodingAgent({ model, workspace: await memoryWorkspace() });
  return (await agent.run("Write a.txt", { write: true })).changedFiles;
}

export default { fetch: async () => Response.json([await act(), await remember(), await code()]) };
