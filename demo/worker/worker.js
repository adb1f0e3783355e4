// An assistant at the edge: POST a request as text, and get back the action that it asks for.
import { Agent, Memory, openaiModel, PipitError } from "pipit-agent";
import { embedderFor } from "./embedder.js";
import snapshot from "./memory.bin";

const tools = {
  dim: {
    description: "Dim a room's light.",
    inputSchema: {
      type: "object",
      properties: { room: { type: "string", enum: ["den", "hall", "attic"] } },
      required: ["room"],
    },
    execute: ({ room }) => `The ${room} is dim.`,
  },
};

async function makeAgent(env) {
  const model = openaiModel({ baseURL: env.MODEL_URL, model: env.MODEL, apiKey: env.API_KEY });
  const memory = await Memory.open({ snapshot: new Uint8Array(snapshot), embedder: embedderFor(env) });
  return new Agent({ model, tools, memory });
}

// `agent.run` keeps nothing, so every request that reaches this isolate can use the same agent.
let agent;

export default {
  async fetch(request, env) {
    // Each run spends the model's key, so strangers are kept out.
    if (!env.ACCESS_TOKEN || request.headers.get("authorization") !== `Bearer ${env.ACCESS_TOKEN}`) {
      return new Response("Send ACCESS_TOKEN as a bearer token.\n", { status: 401 });
    }
    try {
      agent ??= await makeAgent(env);
      const { ok, text, value, steps } = await agent.run(await request.text(), { signal: request.signal });
      return Response.json({ ok, text, value, calls: steps.map(({ tool, args }) => ({ tool, args })) });
    } catch (error) {
      if (!(error instanceof PipitError)) throw error;
      const status = ["invalid-option", "limit"].includes(error.code) ? 400 : 502;
      return Response.json({ code: error.code, message: error.message }, { status });
    }
  },
};
