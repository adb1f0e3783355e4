// Who plays the warm requests. `enter(app)` gives `{ begin, cpuMs, close }`, and `begin` is as `play` needs it.
import { enterAiSdk } from "./peers/ai-sdk.mjs";
import { enterInTab } from "./peers/in-tab.mjs";
import { enterNlpjs } from "./peers/nlpjs.mjs";
import { enterPipit } from "./pipit.mjs";

export const NO_MODEL = { examples: "thirty" };
export const MODEL = { hasModel: true };
export const TAUGHT_MODEL = { ...NO_MODEL, ...MODEL };
const [TOOLS, RECORDS] = [{ tools: 500 }, { records: 10_000 }];

const pipit = (name, settings) => ({ name, enter: (app) => enterPipit(app, settings) });

export const ENTRANTS = {
  "no-model": pipit("Pipit, no model, 30 examples a tool", NO_MODEL),
  "model-30": pipit("Pipit, model, 30 examples a tool", TAUGHT_MODEL),
  "model-10": pipit("Pipit, model, 10 examples a tool", { ...MODEL, examples: "ten" }),
  model: pipit("Pipit, model, no examples", MODEL),
  "no-model-tools": pipit("No model, 500 tools", { ...NO_MODEL, ...TOOLS }),
  "no-model-records": pipit("No model, 10,000 records a list", { ...NO_MODEL, ...RECORDS }),
  "model-tools": pipit("Model, 500 tools", { ...MODEL, ...TOOLS }),
  "model-records": pipit("Model, 10,000 records a list", { ...MODEL, ...RECORDS }),
  nlpjs: { name: "NLP.js, 30 examples a tool", enter: (app) => enterNlpjs(app, app.examples.thirty) },
  wllama: { name: "wllama", enter: (app) => enterInTab(app, "wllama") },
  transformers: { name: "transformers.js", enter: (app) => enterInTab(app, "transformers") },
  "ai-sdk-10": { name: "AI SDK, 10 examples a tool", enter: (app) => enterAiSdk(app, app.examples.ten) },
  "ai-sdk": { name: "AI SDK, no examples", enter: (app) => enterAiSdk(app, []) },
};
