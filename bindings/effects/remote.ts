// Talking to a server. src/remote/programs.h is the core's side.
import type { GenerateReply } from "../model.js";
import type { Answer, Outgoing, Server } from "../remote/connection.js";
import type { Outline } from "../remote/wire.js";

export interface RemotePrograms {
  "remote.probe"(input: { server: Server }): void;
  "remote.chat"(input: { server: Server; request: Outline }): GenerateReply;
  "remote.embed"(input: { server: Server; texts: string[] }): void;
}

export interface RemoteEffects {
  send(request: Outgoing): Answer;
  wait(input: { milliseconds: number }): void;
}
