// Talking to a server. src/remote/programs.h is the core's side.
import type { GenerateReply, ModelTraits } from "../model.js";
import type { Answer, Outgoing, Server } from "../remote/connection.js";
import type { Outline } from "../remote/wire.js";

export interface ServerNews {
  /** A piece of the reply. */
  text?: string;
  /** The reply is whole, and at most its usage is still to come. */
  ending?: boolean;
  server?: Partial<Server>;
  /** More members for the server, which only the core reads: what it refuses, and what it needs. */
  lesson?: object;
  traits?: ModelTraits;
}

export type RemoteEvents = ServerNews;

export interface RemotePrograms {
  "remote.probe"(input: { server: Server }): void;
  "remote.chat"(input: { server: Server; request: Outline }): GenerateReply;
  "remote.embed"(input: { server: Server; texts: string[] }): void;
}

export interface RemoteEffects {
  send(request: Outgoing): Answer;
  wait(input: { milliseconds: number }): void;
}
