import type { SessionHistory } from "../../bindings/coding/result.js";
import { counted } from "./terminal.js";

export function describeUsage(usage: SessionHistory["usage"]): string {
  const { modelCalls = 0, promptTokens = 0, cachedTokens = 0, newTokens = 0 } = usage;
  const calls = counted(modelCalls, "model call");
  if (modelCalls > 0 && promptTokens + newTokens === 0) return `${calls}, whose tokens the server did not count`;
  const cached = cachedTokens > 0 ? ` (${cachedTokens} cached)` : "";
  // The runtime may only have the model weigh its own proposals.
  if (modelCalls === 0) return `${counted(promptTokens, "token")} in${cached}, and the model wrote nothing`;
  return `${counted(promptTokens, "token")} in${cached} and ${newTokens} out, in ${calls}`;
}
