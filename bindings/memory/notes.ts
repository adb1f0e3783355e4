// What the core must be told of a request before it can learn from it or read it.
import type { TokenVectors } from "../embedder.js";
import { PipitError } from "../error.js";
import { pacer } from "../pace.js";
import { valueEffects } from "../values/index.js";
import { ANY_TIME, clockOf } from "./clock.js";
import type { AnyCore } from "./core.js";
import type { StoredExample } from "./types.js";

type Request = Pick<StoredExample, "prompt" | "now" | "timeZone">;

/** Does `work` with these requests' token vectors and values at hand. */
export async function withNotes<T>(
  core: AnyCore,
  requests: Request[],
  tokens: Partial<Omit<TokenVectors, "vector">>[],
  work: () => T | Promise<T>,
): Promise<T> {
  const pace = pacer();
  try {
    for (const [i, request] of requests.entries()) {
      const { spans, vectors } = tokens[i] ?? {};
      if (spans && vectors) await core.call("noteTokens", { text: request.prompt, spans: Array.from(spans) }, vectors);
      await noteValues(core, request);
      await pace();
    }
    return await work();
  } finally {
    await core.call("dropNotes");
  }
}

async function noteValues(core: AnyCore, request: Request): Promise<void> {
  const clock = clockOf(request);
  const input = { text: request.prompt, clock: clock ?? ANY_TIME, isDated: clock !== undefined };
  let step = await core.call("noteValues", input);
  while (step.type !== "done") {
    if (step.type === "failed") throw new PipitError(step.input.code, step.input.message);
    step = await core.call("resume", await valueEffects[step.type](step.input));
  }
}
