// Ways to drive a page in a browser that Playwright cannot, given a socket to it.
import { once } from "node:events";
import { PATIENCE_MS } from "./controls.mjs";

export function commandsOver(socket) {
  let lastId = 0;
  socket.on("message", (data) => {
    const reply = JSON.parse(data);
    socket.emit(`reply ${reply.id}`, reply);
  });
  return async (method, params) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    const [reply] = await once(socket, `reply ${id}`, { signal: AbortSignal.timeout(2 * PATIENCE_MS) });
    if (reply.error) throw new Error(`${method}: ${reply.message}`);
    return reply.result;
  };
}

/** Runs in the page: waits for an element with such a text, in the page or in a chat, and does one thing with it. */
async function withElement({ selector, pattern, action, value, patience }) {
  const roots = () => [document, ...Array.from(document.querySelectorAll("pipit-chat"), (chat) => chat.shadowRoot)];
  const fits = (node) => !node.disabled && new RegExp(pattern).test(node.textContent.trim());
  const type = (node) => {
    Object.assign(node, { value: value.trimEnd() }).dispatchEvent(new Event("input", { bubbles: true }));
    const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true });
    if (value.endsWith("\n")) setTimeout(() => node.dispatchEvent(enter) && node.form?.requestSubmit());
  };
  for (const end = Date.now() + patience; Date.now() < end; await new Promise((go) => setTimeout(go, 100))) {
    const node = roots()
      .flatMap((root) => [...root.querySelectorAll(selector)])
      .findLast(fits);
    if (!node) continue;
    if (action === "fill") Object.assign(node, { value }).dispatchEvent(new Event("change", { bubbles: true }));
    else if (action === "type") type(node);
    else node[action]?.();
    return node.textContent.trim();
  }
  throw new Error(`There is no ${selector} like ${pattern} in: ${document.body.textContent.replace(/\s+/g, " ")}`);
}

/** `evaluate` gives the value of an expression in the page. */
export function controlsOver(evaluate) {
  const act = (action, selector, pattern = /(?:)/, value = "") => {
    const input = JSON.stringify({ selector, pattern: pattern.source, action, value, patience: PATIENCE_MS });
    return evaluate(`(${withElement})(${input})`);
  };
  return {
    act,
    text: (selector, pattern) => act("read", selector, pattern),
    click: (selector, pattern) => act("click", selector, pattern),
    fill: (selector, value) => act("fill", selector, undefined, value),
  };
}
