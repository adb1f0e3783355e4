// NLP.js in Node: an intent for each tool, a None intent, its default threshold, and its slot filling.
import { mock } from "node:test";
import { BuiltinMicrosoft } from "@nlpjs/builtin-microsoft";
import { containerBootstrap } from "@nlpjs/core";
import { LangEn } from "@nlpjs/lang-en";
import { Nlp } from "@nlpjs/nlp";
import { runChecked } from "./checked.mjs";
import { learnSlots } from "./nlpjs-slots.mjs";

/** A message with another intent of this score is a new request, and no answer to the open question. */
const NEW_REQUEST = 0.9;

/** Microsoft's recognisers take the date from the clock. */
function builtinsIn(recognisers, text, now) {
  mock.timers.enable({ apis: ["Date"], now: now ? new Date(now).getTime() : Date.now() });
  try {
    return recognisers.findBuiltinEntities(text, "en").source;
  } finally {
    mock.timers.reset();
  }
}

export async function enterNlpjs(app, examples) {
  const container = containerBootstrap();
  container.use(LangEn);
  const nlp = new Nlp({ container, languages: ["en"], autoSave: false, autoLoad: false, nlu: { log: false } });
  const recognisers = new BuiltinMicrosoft({}, container);
  const read = (text, now) => ({ text, builtins: builtinsIn(recognisers, text, now) });

  for (const { prompt, tool } of examples) nlp.addDocument("en", prompt, tool ?? "None");
  const fillers = new Map();
  for (const tool of app.tools) {
    nlp.addDocument("en", tool.description, tool.name);
    const own = examples.filter((example) => example.tool === tool.name);
    const lessons = own.map(({ prompt, now, args }) => ({ ...read(prompt, now), args: args ?? {} }));
    fillers.set(tool.name, await learnSlots(tool, lessons, app.records));
    for (const key of tool.parameters.required ?? []) nlp.slotManager.addSlot(tool.name, key, true, { en: `${key}?` });
  }
  await nlp.train();

  const begin = (world) => {
    const context = {};
    return async (message) => {
      const start = performance.now();
      const found = await nlp.classify("en", message);
      const intent = found.score < nlp.settings.threshold ? "None" : found.intent;
      const isNew = intent !== "None" && intent !== context.slotFill?.intent && found.score >= NEW_REQUEST;
      if (isNew) context.slotFill = undefined;
      const tool = context.slotFill?.intent ?? intent;
      if (tool === "None") return { ms: performance.now() - start };

      const entities = await fillers.get(tool)(read(message, world.now), world.records, context.slotFill?.currentSlot);
      const result = { intent: tool, entities, utterance: message, localeIso2: "en" };
      // It would otherwise take a whole message for the date or the record that it asked for.
      if (context.slotFill) context.slotFill.currentSlot = undefined;
      nlp.slotManager.process(result, context);
      context.slotFill = result.slotFill;
      const ms = performance.now() - start;
      const args = Object.fromEntries(result.entities.map(({ entity, value }) => [entity, value]));
      if (!result.slotFill) await runChecked(world, { tool, args });
      return { askedAbout: tool, ms };
    };
  };
  const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  return { begin, cpuMs, close() {} };
}
