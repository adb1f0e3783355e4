// The effects that check, approve and run an app's tools, for one run.
import type { CallEffects, CallOutcome, CallRequest } from "../effects/actions.js";
import type { Handlers } from "../effects/index.js";
import { messageOf, PipitError } from "../error.js";
import type { RunOptions } from "./options.js";
import { type Pending, putOff, type Resumption, settle } from "./pending.js";

import { outputText, outputTexts, type Toolbox } from "./tool.js";
import { traceTool } from "./tracing.js";

/** How a tool ended, after its run was aborted. */
export type LateCall = CallRequest & ({ output: unknown; value: CallOutcome } | { error: { message: string } });

export interface Calling {
  toolbox: Toolbox;
  options: RunOptions;
  /** Whether a session can keep an approval that is put off. */
  inSession: boolean;
  resumption?: Resumption;
  onLate(call: LateCall): void;
}

/** Far more than any model is shown, and little enough to cross into the core at once. */
const MAX_OUTPUT_CHARACTERS = 1 << 20;

export function callEffects({ toolbox, options, inSession, resumption, onLate }: Calling) {
  const { approve, data, dryRun } = options;
  /** What the tools returned, by call id. */
  const outputs = new Map<string, unknown>();
  const state: { pending?: Pending } = {};

  async function run({ tool, args, toolCallId, lang }: CallRequest, signal: AbortSignal) {
    if (dryRun) return { output: await dryRun({ tool, args }) };
    return toolbox.call(tool, args, { signal, toolCallId: resumption?.pending.id ?? toolCallId, data }, lang);
  }

  const effects: Handlers<CallEffects> = {
    validate: async ({ tool, args }) => ({ issues: (await toolbox.validate(tool, args)).issues }),

    async approve({ tool, args, description, lang }, { signal }) {
      if (resumption) return { approved: await settle(resumption) };
      const verdict = await approve?.({ tool, args }, { signal, data, description });
      if (verdict !== "later") return { approved: verdict === true };
      if (!inSession) {
        throw new PipitError(
          "invalid-option",
          'approve gave "later", which only a session can keep. Use agent.session().',
        );
      }
      state.pending = putOff({ tool, args, description, lang });
      return { later: true };
    },

    async call(request, { signal }): Promise<CallOutcome> {
      try {
        const { output, ...words } = await traceTool(options, request, () => run(request, signal));
        outputs.set(request.toolCallId, output);
        const value = { ...outcomeOf(output), ...words };
        if (signal.aborted) onLate({ ...request, output, value });
        return value;
      } catch (error) {
        const hasObeyed = error === signal.reason || (error as Error | undefined)?.name === "AbortError";
        if (signal.aborted && !hasObeyed) onLate({ ...request, error: { message: messageOf(error) } });
        throw error;
      }
    },
  };
  return { effects, outputs, state };
}

function outcomeOf(output: unknown): CallOutcome {
  const whole = outputText(output);
  const half = MAX_OUTPUT_CHARACTERS / 2;
  // The mark keeps JSON that was cut from reading as a shorter list.
  const text = whole.length > MAX_OUTPUT_CHARACTERS ? `${whole.slice(0, half)}\n…\n${whole.slice(-half)}` : whole;
  if (typeof output === "string" || outputTexts.has(output as object)) return { text, kind: "text" };
  // No JSON starts as `outputText` does for an output that it cannot write.
  return { text, kind: whole.startsWith("Done.") ? "nothing" : "json" };
}
