import { once } from "node:events";
import { Access } from "../server/access.js";
import { type PipitServer, serve as startServer } from "../server/index.js";
import { RUN_PATH } from "../server/openapi.js";
import type { Command } from "./command.js";
import { EXIT } from "./exit.js";
import { usage } from "./usage.js";

export const serve: Command = async ({ project, terminal, signal, options }) => {
  const { host, port, auth, readOnly, allowHost: allowedHosts } = options;
  if ((options.ask ?? "never") !== "never") usage("A server cannot ask for approval. --read-only forbids writing.");
  const access = { host, auth, allowedHosts, write: readOnly ? false : options.write };
  // A bad option is better refused before a download of gigabytes.
  const { token } = new Access(access);
  const agent = await project.ready(terminal, signal);
  const server = await startServer({ ...access, agent, port, token, log: (line) => terminal.note(line) });
  terminal.say(banner(server, agent.workspace.id));
  terminal.data({ url: server.url, token: process.env.PIPIT_TOKEN ? null : (token ?? null), write: server.write });
  if (!signal.aborted) await once(signal, "abort");
  await server.close();
  return EXIT.done;
};

function banner({ url, token, write }: PipitServer, folder: string): string {
  // A token of the user's own may guard other things, so it stays out of logs.
  const shownToken = process.env.PIPIT_TOKEN ? "$PIPIT_TOKEN" : token;
  const authorization = token ? ` -H "Authorization: Bearer ${shownToken}"` : "";
  const body = `-H "Content-Type: application/json" -d '{"task": "What does this project do?"}'`;
  const permission = write
    ? 'A request with "allow_write": true can change files and run the tests as you.'
    : "Requests can only read.";
  return [
    `Serving ${folder} at ${url}. The API is described at ${url}/openapi.json`,
    `${permission} Ctrl+C stops the server.`,
    "",
    `curl ${url}${RUN_PATH}${authorization} ${body}`,
  ].join("\n");
}
