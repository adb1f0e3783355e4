// Does ahead of time what a first request would wait for, and gives way to any run that needs the model.
import { drive, type Effects } from "../drive.js";
import { type Action, settingEffects, settingInput } from "./action.js";
import { isUnloaded } from "./lazy-effects.js";
import { modelEffects, modelSettings } from "./model-effects.js";
import { untilRunStarts } from "./right-of-way.js";

export async function warm(action: Action): Promise<void> {
  const { model, signal } = action.options;
  signal?.throwIfAborted();
  // Only a local model scores, and asking another for its traits may reach its server.
  if (model !== undefined && !("score" in Object(model))) return;
  const warmReader = drive("warm-reader", settingInput(action), settingEffects(action), { signal });
  if (!model || isUnloaded(model)) return void (await warmReader);
  await Promise.all([warmReader, untilRunStarts(model, signal, (stop) => warmModel(action, stop))]);
}

async function warmModel(action: Action, signal: AbortSignal): Promise<void> {
  const { options, toolbox } = action;
  const { score } = modelEffects(options, (names) => toolbox.definitions(names));
  const effects: Effects = {
    ...settingEffects(action),
    score(input, context) {
      const request = { ...input.request, savePrompt: true };
      return score({ ...input, request }, context);
    },
  };
  const input = { ...settingInput(action), memory: false, model: await modelSettings(options, false, signal) };
  await drive("warm-model", input, effects, { signal });
}
