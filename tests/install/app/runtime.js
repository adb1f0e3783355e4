import worker from "./edge.js";

console.log(await (await worker.fetch()).text());
