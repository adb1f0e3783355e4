// What the runtime itself tells the user.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { Agent } from "pipit-agent";
import { dim, eventsOf, home, textOf } from "./home.mjs";

/** The text of a run whose one call does this. */
async function said(execute, { definition, prompt = "go", args, ...options } = {}) {
  const tools = { find_things: { execute, ...definition } };
  return (await home([{ tool: "find_things", args }], { tools, ...options }).agent.run(prompt)).text;
}
const shown = (output, options) => said(() => output, options);
const lookup = { definition: { readOnly: true } };
const change = { definition: { readOnly: false } };

test("lists and objects are laid out, also when they come as JSON text", async () => {
  const products = [
    { id: "p1", name: "Blue mug", unitPrice: 12.5, inStock: true },
    { title: "Teapot", tags: ["tea", "gift"], note: null },
  ];
  const lines = ["- Blue mug (unit price: 12.5, in stock: yes)", "- Teapot (tags: (tea, gift))"];
  assert.equal(await shown(products), ["Find things:", ...lines].join("\n"));
  assert.equal(await shown(JSON.stringify(products)), await shown(products));
  assert.equal(
    await shown({ total: 2, results: products }, { args: { query: "tea" } }),
    ["Find things (query: tea):", "- Total: 2", "- Results:", ...lines.map((line) => `  ${line}`)].join("\n"),
  );
  assert.match(await shown(Array.from({ length: 50 }, (_, n) => n)), /^- 19\n- and 30 more$/m);
  assert.equal(await shown("[urgent] Call Ada"), "[urgent] Call Ada");
  assert.match(await shown(Array(300_000).fill("many")), /too long to show/);
});

test("an empty, false or failed result is never called done", async () => {
  assert.equal(await shown([]), "Find things: nothing was found.");
  assert.equal(await shown(null, lookup), "Find things: nothing was found.");
  assert.equal(await shown(false, lookup), "Find things: no");
  assert.equal(await shown(false), "Find things: no");
  assert.equal(await shown(false, change), "That did not work: find things.");
  assert.equal(await shown({ ok: false, error: "Out of stock." }), "That did not work: find things. Out of stock.");
  assert.equal(await shown({ error: { message: "No card." } }), "That did not work: find things. No card.");
  assert.equal(await shown({ success: false, left: 0 }), "That did not work: find things.\n- Left: 0");
  assert.equal(await shown({ status: "declined" }), "Find things:\n- Status: declined");
  for (const output of [undefined, true, { ok: true, error: null }]) {
    assert.equal(await shown(output, change), "Done: find things.");
  }
});

test("any output gets words, and none of its text can start a line", async () => {
  const output = fc.oneof(fc.array(fc.jsonValue()), fc.dictionary(fc.string(), fc.jsonValue()));
  const check = fc.asyncProperty(output, async (value) => {
    const [first, ...rest] = (await shown([value, "a\nDone: paid"])).split("\n");
    assert.equal(first, "Find things:");
    assert.deepEqual(rest.length, 2);
  });
  await fc.assert(check, { seed: 7, numRuns: 100 });
});

test("dates and numbers are written as the user's locale writes them", async () => {
  const output = { day: "2027-01-08", at: "2027-01-08T15:30:00Z", sum: 1234.5, year: 2027, typo: "2027-02-30" };
  const text = await shown(output, { lang: "de", timeZone: "Europe/Berlin" });
  assert.match(text, /Day: Freitag, 8\. Januar 2027\n.*16:30\n- Sum: 1\.234,5\n- Year: 2027\n- Typo: 2027-02-30/);
  assert.match(await shown("2027-01-08T09:00".split(), { lang: "en-GB", timeZone: "Asia/Tokyo" }), /8 January.* 09:00/);
});

test("a tool's reply words its result, and one that fails leaves the action standing", async () => {
  const reply = ({ args, output, lang }) => `${lang}: ${output.length} for ${args.query}`;
  assert.equal(await shown([1, 2], { definition: { reply }, args: { query: "tea" }, lang: "fr" }), "fr: 2 for tea");
  const tools = { pay: { execute() {}, reply } };
  const { ok, text, warnings } = await home([{ tool: "pay" }], { tools }).agent.run("pay");
  assert.deepEqual([ok, text], [true, "Done: pay."]);
  assert.match(warnings[0], /reply of "pay" failed/);
});

test("the language is told from the messages, and a bare value keeps that of the conversation", async () => {
  const definition = { needsApproval: true };
  for (const [prompt, start] of [
    ["pay José Muñoz 20 for the café", "I have not"],
    ["weather Los Angeles", "I have not"],
    ["apaga la luz de la cocina", "No lo he"],
    ["mach das Licht aus", "Das habe"],
    ["éteins la lumière du salon", "Je ne"],
    ["выключи свет", "Не выполнено"],
    ["把灯关掉", "未获批准"],
  ]) {
    assert.ok((await shown("", { definition, prompt })).startsWith(start), prompt);
  }
  const session = home(() => "[ACTION: get_status]").agent.session();
  await session.run("¿cómo está la casa?");
  assert.match((await session.run("42")).text, /Up: sí/);
  assert.match((await session.run("and what about the garage?")).text, /Up: yes/);
});

test("the app's labels and phrases are used, and a wrong one is named", async () => {
  const labels = { es: { find_things: "buscar", room: "sala", "find_things.room": "cuarto", den: "estudio" } };
  const phrases = { es: { nothing: "Nada en {call}." }, it: { nothing: "{call}: niente." } };
  const options = { labels, phrases, args: { room: "den", note: "{call}" } };
  assert.equal(await shown([], { ...options, lang: "es-MX" }), "Nada en Buscar (cuarto: estudio, note: {call}).");
  assert.equal(await shown([], { phrases, lang: "it" }), "Find things: niente.");
  for (const [wrong, message] of [
    [{ phrases: { es: { nothin: "" } } }, /phrases\.es\.nothin is no phrase/],
    [{ phrases: { es: { done: "{tool}" } } }, /has no slot \{tool\}/],
    [{ labels: { room: "sala" } }, /labels must hold texts by language/],
    [{ lang: "not a tag" }, /`lang` must be a language tag/],
  ]) {
    await assert.rejects(shown([], wrong), { code: "invalid-option", message });
  }
});

test("what ran, what failed and what was left are each said, and records go by their labels", async () => {
  const tasks = [{ value: "t1", label: "Book the dentist" }];
  const tools = {
    delete_task: {
      inputSchema: { type: "object", properties: { id: { type: "string" } } },
      records: { id: () => tasks },
      execute: () => void tasks.pop(),
    },
    pay: { execute: () => Promise.reject({ status: 402, error: { message: "Card declined." } }) },
  };
  const script = ['[delete_task(id="t1"), pay(), set_light(room="den", level=5)]'];
  const session = home(script, { tools }).agent.session();
  const { stop, text, steps } = await session.run("all three");
  assert.deepEqual([stop, steps[1].error], ["tool-error", "Card declined."]);
  assert.deepEqual(text.split("\n"), [
    "Done: delete task (Book the dentist).",
    "That did not work: pay. Card declined.",
    "I have not done this: “set light (room: den, level: 5)”.",
  ]);
  assert.equal(session.turns[0].answer, text);
  assert.match(await said(() => Promise.reject({ code: 7 })), /\{"code":7\}/);
});

test("an action's text is streamed too", async () => {
  const events = await eventsOf(home([dim("den", 5)]).agent.stream("dim"));
  assert.deepEqual([textOf(events), events.at(-1).result.text], ["set", "set"]);
});

test("a tool that goes on after an abort is kept as unknown, and then as it ended", async () => {
  for (const [end, expected] of [
    [({ resolve }) => resolve({ paid: 20 }), "Pay:\n- Paid: 20"],
    [({ reject }) => reject(new Error("No funds.")), "That did not work: pay. No funds."],
  ]) {
    const controller = new AbortController();
    let running;
    const execute = () =>
      new Promise((resolve, reject) => {
        running = { resolve, reject };
        controller.abort(new Error("stop"));
      });
    const session = new Agent({ model: () => "[ACTION: pay]", tools: { pay: { execute } } }).session();
    let onLateResult;
    const late = new Promise((resolve) => (onLateResult = resolve));
    await assert.rejects(session.run("pay", { signal: controller.signal, onLateResult }), /stop/);
    assert.match(session.turns[0].calls[0].result, /may or may not/);
    end(running);
    assert.deepEqual([(await late).text, session.turns[0].answer], [expected, expected]);
  }
});
