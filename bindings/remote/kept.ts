// What came with a reply and goes back with it. src/remote/opaque.h collects it.
import type { Message } from "../model.js";

/** A part of a reply, for the APIs whose replies are lists: reasoning, text, or a call without its name and arguments. */
export interface Item {
  type?: string;
}

export interface Kept {
  /** The model and API that it means something to. */
  by: string;
  /** For each call, its id and its other members. */
  calls?: ({ id?: string } | null)[] | null;
  /** Members of the message. */
  message?: object | null;
  items?: Item[];
}

/** What `author` sent with this message. A custom model's `opaque` need not be JSON. */
export function keptWith({ opaque }: Message, author: string | undefined): Kept | undefined {
  if (!opaque || author === undefined) return undefined;
  try {
    const kept: Kept | null = JSON.parse(opaque);
    return kept?.by === author ? kept : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A reply's own items in their order, with the calls as they ran. There are none when the message now says something
 * else than the items do. A session does not keep the words beside a call, so no words agree with any.
 */
export function replay<Part extends Item>(
  { content, items }: { content: string; items?: Item[] },
  calls: Part[],
  { callType, textOf }: { callType: string; textOf: (item: Part) => string },
): Part[] | undefined {
  const parts = items as Part[] | undefined;
  if (!parts || (content && parts.map(textOf).join("").trim() !== content.trim())) return undefined;
  const waiting = [...calls];
  const replayed = parts.flatMap((part) => {
    if (part.type !== callType) return [part];
    const call = waiting.shift();
    return call ? [{ ...call, ...part }] : [];
  });
  return [...replayed, ...waiting];
}
