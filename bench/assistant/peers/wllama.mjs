// wllama in the page. It holds llama-server's code, which applies the template, the cache and a grammar of the tools.
import { loadWllama } from "../../lib/peers.mjs";
import { isWhole } from "./whole-call.mjs";

let wllama;

export async function load() {
  // The fastest of the settings that bench/engine tries.
  wllama = await loadWllama("/chat.gguf", 4096, { flash: false, cache: "f32" });
}

export async function reply(messages, tools, limits) {
  const start = performance.now();
  const cut = new AbortController();
  let [text, name, args, tokens, end] = ["", "", "", 0, undefined];
  const onData = ({ choices: [{ delta } = { delta: {} }] }) => {
    if (cut.signal.aborted) return;
    const piece = delta.tool_calls?.[0].function;
    name += piece?.name ?? "";
    args += piece?.arguments ?? "";
    text += delta.content ?? "";
    if (delta.content) tokens++;
    if (name ? !isWhole(args) : tokens < limits.answer) return;
    end = performance.now();
    cut.abort();
  };
  const settings = { temperature: 0, max_tokens: limits.call, cache_prompt: true };
  await wllama
    .createChatCompletion({ messages, tools, ...settings, stream: true, onData, abortSignal: cut.signal })
    .catch((error) => {
      if (!cut.signal.aborted) throw error;
    });
  const ms = (end ?? performance.now()) - start;
  return { text: name ? `<tool_call>{"name": "${name}", "arguments": ${args}}</tool_call>` : text, ms };
}
