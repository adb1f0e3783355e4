import * as pipit from "/node_modules/pipit-agent/dist/browser/pipit.js";
import { features } from "./features.js";

globalThis.app = features(pipit);
