// Models and embedders that keep their replies on disk. They are greedy, so a second run costs almost nothing.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";

function remember(folder, owner, work, keyOf = (request) => request) {
  mkdirSync(folder, { recursive: true });
  return async (request, options) => {
    const path = join(
      folder,
      createHash("sha256")
        .update(JSON.stringify([owner, keyOf(request)]))
        .digest("hex")
        .slice(0, 32),
    );
    if (existsSync(path)) return deserialize(readFileSync(path));
    const reply = await work(request, options);
    writeFileSync(`${path}.${process.pid}`, serialize(reply));
    renameSync(`${path}.${process.pid}`, path);
    return reply;
  };
}

/** What only makes a request faster is no part of its key. */
const requestKey = ({ drafts: _, likelyTokensOnly: __, savePrompt: ___, ...request }) => request;

export function rememberedModel(model, folder) {
  const { name } = model.traits();
  const generate = (request, { signal }) => model.generate(request, { signal });
  return {
    ...model,
    generate: remember(folder, [name, "generate"], generate, requestKey),
    score: remember(folder, [name, "score"], model.score, requestKey),
  };
}

/** `version` must change when the reader does. */
export function rememberedEmbedder(embedder, folder, version) {
  const eachText = (method, ...owner) => {
    const one = remember(
      folder,
      [embedder.id, method, ...owner],
      async (text) => (await embedder[method]([text]))?.[0],
    );
    return (texts) => Promise.all(texts.map((text) => one(text)));
  };
  return {
    ...embedder,
    embed: eachText("embed"),
    embedTokens: eachText("embedTokens"),
    read: eachText("read", version),
  };
}
