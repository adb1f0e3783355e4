import { once } from "node:events";
import { PATIENCE_MS } from "./controls.mjs";

/** Gives a function that sends a command to a browser over this socket, and resolves with its result. */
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
