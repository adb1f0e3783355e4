// node import.mjs FOLDER CACHE: one import, in a process of its own so that it can be measured.
import { modelPath } from "../../dist/node/models/path.js";

await modelPath(process.argv[2], { cacheDir: process.argv[3] });
