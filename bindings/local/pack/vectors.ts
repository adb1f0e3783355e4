// The vectors of an app's own texts, such as its tools' descriptions, which every visitor would otherwise work out.
import type { LocalEmbedder } from "../embedder.js";

type Vectors = Map<string, Float32Array>;

export function encodeVectors(vectors: Vectors): Uint8Array {
  const base64 = (vector: Float32Array) => btoa(String.fromCharCode(...new Uint8Array(vector.slice().buffer)));
  return new TextEncoder().encode(JSON.stringify([...vectors].map(([text, vector]) => [text, base64(vector)])));
}

export function decodeVectors(bytes: Uint8Array): Vectors {
  const pairs: [string, string][] = JSON.parse(new TextDecoder().decode(bytes));
  return new Map(pairs.map(([text, base64]) => [text, floatsOf(atob(base64))]));
}

function floatsOf(binary: string): Float32Array {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

/** Makes the embedder skip the texts that are known. `onFresh` is told of each of the others. */
export function knowing(
  embedder: LocalEmbedder,
  known: Vectors,
  onFresh?: (text: string, vector: Float32Array) => void,
): LocalEmbedder {
  const { embed } = embedder;
  embedder.embed = async (texts, options) => {
    const fresh = Array.isArray(texts) ? texts.filter((text) => !known.has(text)) : texts;
    const vectors = await embed(fresh, options);
    for (const [i, text] of fresh.entries()) onFresh?.(text, vectors[i] as Float32Array);
    let next = 0;
    return texts.map((text) => known.get(text)?.slice() ?? (vectors[next++] as Float32Array));
  };
  return embedder;
}
