import { checkOptions, type OptionNames } from "../known-options.js";
import type { Model, ModelTraits } from "../model.js";
import { type Connection, converse, type Outgoing, type Transport } from "./connection.js";
import { checkWholeNumber, httpConnection, SERVER_OPTIONS, type ServerOptions } from "./options.js";
import { outline, withTexts } from "./wire.js";

export interface ChatServerOptions extends ServerOptions {
  /** Tokens for the prompt and the reply together. Ollama loads the model with this many. */
  contextSize?: number;
  /** Whether the server constrains replies. By default llama-server and Ollama do, or all with `PIPIT_API_STRUCTURED=1`. */
  structured?: boolean;
}

export interface OpenAIModelOptions extends ChatServerOptions {
  /** A server that has only one model needs no name. */
  model?: string;
  /** False skips the request that finds out whether the server is llama-server or Ollama. */
  detect?: boolean;
}

export interface OllamaModelOptions extends ChatServerOptions {
  model: string;
}

const OLLAMA_OPTIONS: OptionNames<OllamaModelOptions> = {
  ...SERVER_OPTIONS,
  model: true,
  contextSize: true,
  structured: true,
};
const OPENAI_OPTIONS: OptionNames<OpenAIModelOptions> = { ...OLLAMA_OPTIONS, detect: true };

/** A model behind OpenAI's chat or Responses API: OpenAI's own, llama-server, vLLM and other compatible servers. */
export function openaiModel(options: OpenAIModelOptions = {}): Model {
  checkOptions("openaiModel", options, OPENAI_OPTIONS);
  const fromEnvironment = globalThis.process?.env?.PIPIT_API_STRUCTURED === "1" || undefined;
  const connection = httpConnection("openai", options);
  connection.server.probed = options.detect === false;
  return httpModel(connection, { ...options, structured: options.structured ?? fromEnvironment });
}

/** A model in Ollama, through its own API. */
export function ollamaModel(options: OllamaModelOptions): Model {
  checkOptions("ollamaModel", options ?? {}, OLLAMA_OPTIONS);
  return httpModel(httpConnection("ollama", { ...options }), options);
}

function httpModel(connection: Connection, { contextSize, structured }: ChatServerOptions): Model {
  checkWholeNumber("contextSize", contextSize, 1);
  Object.assign(connection.server, { contextSize, structured });
  const name = connection.server.model;
  connection.traits = { name, contextSize, schema: structured === true, nativeTools: true, prefill: true };
  return modelOn(connection);
}

/** The connection stays in this closure, so printing the model shows no secret. */
export function modelOn(connection: Connection): Model {
  let asked = false;
  // Runs do not share a probe: a Worker may not wait on another request's I/O, and each run has its own signal.
  const probe = async (signal: AbortSignal): Promise<ModelTraits> => {
    const probing = { ...connection, traits: {}, server: { ...connection.server } };
    await converse(probing, "remote.probe", {}, { signal });
    if (!connection.server.probed) {
      Object.assign(connection.server, probing.server);
      Object.assign(connection.traits, probing.traits);
    }
    asked = true;
    return { ...connection.traits };
  };
  return {
    traits: (signal) => (connection.server.probed ? { ...connection.traits } : probe(signal)),
    async generate(request, options) {
      if (!connection.server.probed && !asked) await probe(options.signal);
      const transport: Transport = (outgoing, line) =>
        connection.transport(withTexts(outgoing, request) as Outgoing<never>, line);
      const input = { request: outline(request, options.onText !== undefined) };
      return converse({ ...connection, transport }, "remote.chat", input, options);
    },
  };
}
