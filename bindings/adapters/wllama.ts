import { messageOf, PipitError } from "../error.js";
import type { Model } from "../model.js";
import type { Connection, Transport } from "../remote/connection.js";
import { modelOn } from "../remote/models.js";
import { invalidOption, patience } from "../remote/options.js";

/** The part of a `Wllama` (@wllama/wllama 3) that is used. */
export interface WllamaInstance {
  isModelLoaded(): boolean;
  getChatTemplate(): string | null;
  getLoadedContextInfo(): { n_ctx: number };
  createChatCompletion(options: never): Promise<unknown>;
}

/** A model loaded in wllama, which can run it on WebGPU. You load it and you `exit()` it. */
export function wllamaModel(wllama: WllamaInstance): Model {
  if (typeof wllama?.createChatCompletion !== "function") invalidOption("Pass wllamaModel() a Wllama instance.");
  // wllama holds llama-server's own code, and so takes the same requests.
  const transport: Transport = async ({ body }, line) => {
    const onData = (chunk: unknown) => line.heard([JSON.stringify(chunk)]);
    try {
      await wllama.createChatCompletion({ ...body, abortSignal: line.signal, onData } as never);
      return { status: 200 };
    } catch (error) {
      return { status: 200, body: JSON.stringify({ error: { code: 400, message: messageOf(error) } }) };
    }
  };
  // A long prompt can take minutes, and no network can stall.
  const { maxRetries, timeout } = patience({ maxRetries: 0, timeout: Number.POSITIVE_INFINITY });
  const connection: Connection = {
    server: { dialect: "llama", url: "wllama", maxRetries, probed: true },
    traits: { name: "wllama", grammar: true, prefill: true },
    transport,
    timeout,
  };
  return {
    ...modelOn(connection),
    // The app may load another model at any time.
    traits() {
      if (!wllama.isModelLoaded()) throw new PipitError("no-model", "wllama has no model. Load one before the run.");
      const chatTemplate = wllama.getChatTemplate() ?? undefined;
      return { ...connection.traits, chatTemplate, contextSize: wllama.getLoadedContextInfo().n_ctx };
    },
  };
}
