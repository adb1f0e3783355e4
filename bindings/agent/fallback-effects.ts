// The effects that reach the fallback. It hears of nothing, not even a probe, until a request is handed over.
import type { EffectContext } from "../drive.js";
import { PipitError } from "../error.js";
import type { ToolDefinition } from "../model.js";
import { isModel, modelEffects, modelSettings } from "./model-effects.js";
import type { RunOptions } from "./options.js";

export function hasFallback({ fallback }: RunOptions): boolean {
  if (fallback === undefined || isModel(fallback)) return fallback !== undefined;
  const cause = (fallback as unknown) instanceof Promise ? "is a promise: await it first" : "must be a model";
  throw new PipitError("invalid-option", `\`fallback\` ${cause}, such as openaiModel({ ... }).`);
}

export function fallbackEffects(options: RunOptions, definitions: (names: string[]) => ToolDefinition[]) {
  // The other model options, such as `contextSize` and `chatFormat`, describe the first model.
  const { fallback: model, repair, maxRetries, maxTokens, temperature, tracer, traceContent } = options;
  const own = { model, repair, maxRetries, maxTokens, temperature, tracer, traceContent };
  const { generate, score } = modelEffects(own, definitions);
  return {
    fallback: async ({ streaming }: { streaming: boolean }, { signal }: EffectContext) => ({
      ...(await modelSettings(own, streaming, signal)),
      effectPrefix: "fallback.",
    }),
    "fallback.generate": generate,
    "fallback.score": score,
  };
}
