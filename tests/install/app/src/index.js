import { Agent, Memory } from "pipit-agent";
import { CodingAgent } from "pipit-agent/coding";
import { localEmbedder } from "pipit-agent/local";
import { opfsWorkspace } from "pipit-agent/web";
import { features } from "./features.js";

globalThis.app = features({ Agent, CodingAgent, localEmbedder, Memory, opfsWorkspace });
