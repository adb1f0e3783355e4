// The adapters declare the libraries' types for themselves, so only this holds them to the real ones.
import { createAnthropic } from "@ai-sdk/anthropic";
import type { Client } from "@modelcontextprotocol/client";
import type { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import type { LanguageModel } from "ai";
import type { LanguageModel as LanguageModel6 } from "ai-6";
import { aiSdkModel, mcpTools, toLanguageModel } from "pipit-agent/adapters";
import { scriptedModel } from "pipit-agent/testing";

toLanguageModel(scriptedModel([])) satisfies LanguageModel;
toLanguageModel(scriptedModel([])) satisfies LanguageModel6;
aiSdkModel(createAnthropic()("claude-haiku-4-5"));

declare const clients: [Client, Client1];
for (const client of clients) await mcpTools(client);
