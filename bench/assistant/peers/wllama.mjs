// wllama in the page. It holds llama-server's code, which applies the template, the cache and a grammar of the tools.
import { loadWllama } from "../../lib/peers.mjs";

let wllama;

export async function load() {
  // The fastest of the settings that bench/engine tries.
  wllama = await loadWllama("/chat.gguf", 4096, { flash: false, cache: "f32" });
}

export async function reply(messages, tools, limits) {
  const start = performance.now();
  const cut = new AbortController();
  const calls = [];
  let [text, tokens, end] = ["", 0, undefined];
  const onData = ({ choices: [{ delta } = { delta: {} }] }) => {
    if (cut.signal.aborted) return;
    for (const { index, function: piece } of delta.tool_calls ?? []) {
      calls[index] ??= { name: "", args: "" };
      calls[index].name += piece.name ?? "";
      calls[index].args += piece.arguments ?? "";
    }
    text += delta.content ?? "";
    if (!delta.content || calls.length > 0 || ++tokens < limits.answer) return;
    end = performance.now();
    cut.abort();
  };
  const settings = { temperature: 0, max_tokens: limits.call, cache_prompt: true, parallel_tool_calls: true };
  await wllama
    .createChatCompletion({ messages, tools, ...settings, stream: true, onData, abortSignal: cut.signal })
    .catch((error) => {
      if (!cut.signal.aborted) throw error;
    });
  const written = calls.map(({ name, args }) => `<tool_call>{"name": "${name}", "arguments": ${args}}</tool_call>`);
  return { text: text + written.join("\n"), ms: (end ?? performance.now()) - start };
}
