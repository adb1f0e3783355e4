// Plays conversations.mjs to the real model and reader, and keeps what they answered, for deciding_test.cpp to replay.
// Run it after any change to the weights, the reader, or what the pipeline asks.
import { writeFileSync } from "node:fs";
import { settingEffects, settingInput } from "../../../dist/bindings/agent/action.js";
import { modelEffects, modelSettings } from "../../../dist/bindings/agent/model-effects.js";
import { Toolbox } from "../../../dist/bindings/agent/tool.js";
import { drive } from "../../../dist/bindings/drive.js";
import { localModel } from "../../../dist/bindings/local/index.js";
import { APPS, CONVERSATIONS } from "./conversations.mjs";

const options = { model: await localModel(), now: "2027-01-06T10:00:00", timeZone: "UTC" };
const model = await modelSettings(options, false);
/** Each distinct outcome, as JSON, with its place. */
const outcomes = new Map();

function placeOf(outcome) {
  const short = (key, value) => (key === "usage" ? undefined : value);
  const text = JSON.stringify(outcome ?? null, short);
  if (!outcomes.has(text)) outcomes.set(text, outcomes.size);
  return outcomes.get(text);
}

const call = ({ tool }) => ({ text: tool === "add_event" ? '{"id":"e1"}' : "ok" });

async function record(toolbox, messages) {
  const turns = [];
  const effects = [];
  for (const prompt of messages) {
    const action = { prompt, options, toolbox, examples: [], turns: [...turns] };
    const { tools, weights, ...asked } = { ...settingEffects(action), ...modelEffects(options, () => []), call };
    const keeping = ([type, perform]) => [
      type,
      async (input, context) => {
        const outcome = await perform(input, context);
        effects.push([type, placeOf(outcome)]);
        return outcome;
      },
    ];
    const all = {
      tools,
      weights,
      ...Object.fromEntries(Object.entries(asked).map(keeping)),
    };
    const onEvent = ({ type, turn }) => type === "turn" && turns.splice(action.turns.length, 1, turn);
    await drive("action", { ...settingInput(action), model }, all, { onEvent });
  }
  return effects;
}

const apps = {};
for (const [name, tools] of Object.entries(APPS)) {
  // The core reads a toolbox's descriptions once, so each conversation has its own.
  const toolbox = () => new Toolbox(new Map(Object.entries(tools)));
  apps[name] = { tools: toolbox().describe(), effects: {} };
  for (const messages of CONVERSATIONS[name]) apps[name].effects[messages[0]] = await record(toolbox(), messages);
}
const recording = { model, apps, outcomes: [...outcomes.keys()].map((text) => JSON.parse(text)) };
writeFileSync(new URL("../../data/deciding.recorded", import.meta.url), `${JSON.stringify(recording)}\n`);
