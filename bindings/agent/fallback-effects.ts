// The effects that reach the fallback. It hears of nothing, not even a probe, until a request is handed over.
import type { Handlers } from "../effects/index.js";
import type { FallbackEffects, ModelEffects } from "../effects/model.js";
import { PipitError } from "../error.js";
import type { ToolDefinition } from "../model.js";
import { isModel, modelEffects, modelSettings } from "./model-effects.js";
import type { RunOptions } from "./options.js";

export function hasFallback({ fallback }: RunOptions): boolean {
  if (fallback === undefined || isModel(fallback)) return fallback !== undefined;
  const cause = (fallback as unknown) instanceof Promise ? "is a promise: await it first" : "must be a model";
  throw new PipitError("invalid-option", `\`fallback\` ${cause}, such as openaiModel({ ... }).`);
}

/** Sends each request either to `first`, the run's own model, or to the fallback. */
export function withFallback(
  first: Handlers<ModelEffects>,
  options: RunOptions,
  definitions: (names: string[]) => ToolDefinition[],
): Handlers<FallbackEffects & ModelEffects> {
  // The other model options, such as `contextSize` and `chatFormat`, describe the first model.
  const { fallback: model, repair, maxRetries, maxTokens, temperature, tracer, traceContent } = options;
  const own = { model, repair, maxRetries, maxTokens, temperature, tracer, traceContent };
  const second = modelEffects(own, definitions);
  return {
    fallback: async ({ streaming }, { signal }) => ({
      ...(await modelSettings(own, streaming, signal)),
      isFallback: true,
    }),
    generate: (request, context) => (request.toFallback ? second : first).generate(request, context),
    score: (input, context) => (input.request.toFallback ? second : first).score(input, context),
  };
}
