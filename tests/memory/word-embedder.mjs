/** An embedder with no model: texts are as alike as their words. `texts` lists all that it was asked for. */
export function wordEmbedder({ id = "words", size = 256 } = {}) {
  const texts = [];
  const embedOne = (text) => {
    const vector = new Float32Array(size);
    for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) {
      let hash = 7;
      for (const character of word) hash = Math.imul(hash ^ character.codePointAt(0), 0x01000193) >>> 0;
      for (const shift of [0, 8, 16]) vector[(hash >>> shift) % size] += 1;
    }
    return vector;
  };
  return { id, texts, embed: (batch) => batch.map((text) => texts.push(text) && embedOne(text)) };
}

/** The same, with a vector for each word too. */
export function tokenEmbedder() {
  const embedder = wordEmbedder({ id: "tokens", size: 16 });
  const bytes = (text) => new TextEncoder().encode(text).length;
  const tokensOf = (text) => {
    const words = [...text.matchAll(/[\p{L}\p{N}]+/gu)];
    const [vector, ...vectors] = embedder.embed([text, ...words.map(([word]) => word)]);
    const spans = words.flatMap(({ 0: word, index }) =>
      [index, index + word.length].map((at) => bytes(text.slice(0, at))),
    );
    return { vector, spans: Uint32Array.from(spans), vectors: Float32Array.from(vectors.flatMap((it) => [...it])) };
  };
  return { ...embedder, embedTokens: (batch) => batch.map(tokensOf) };
}
