// The effects that reach a memory's embedder, and the thread that learns.
import { host } from "#memory-host";
import { driveMachine } from "../drive.js";
import type { Handlers } from "../effects/index.js";
import type { StudyEffects, VectorEffects } from "../effects/memory.js";
import type { ValueEffects } from "../effects/values.js";
import { type MachineApi, newMachine } from "../machine.js";
import { pacer } from "../pace.js";
import { readClock, valueEffects } from "../values/index.js";
import { type Embedded, type Embeddings, pack } from "./embeddings.js";
import type { Learner } from "./types.js";

/** For one program. Call `release` when it has ended. */
export function learningEffects(core: MachineApi, embeddings: Embeddings, signal: AbortSignal | undefined) {
  const lasting = new Map<string, Embedded>();
  const passing = new Map<string, Embedded>();
  let starting: Promise<Learner | undefined> | undefined;
  const pace = pacer();

  async function hold(held: typeof lasting, texts: string[], withTokens: boolean): Promise<void> {
    passing.clear();
    const embedded = await embeddings.of(texts, withTokens, signal);
    for (const [place, text] of texts.entries()) held.set(text, embedded[place] as Embedded);
  }

  const effects: Handlers<StudyEffects & ValueEffects & VectorEffects> = {
    ...valueEffects,
    "memory.clock": (time) => readClock(time),
    "memory.embed": (input) => hold(input.lasting ? lasting : passing, input.texts, input.withTokens),
    async "memory.vectors"({ texts }) {
      await pace();
      return { bytes: pack(texts.map((text) => (passing.get(text) ?? lasting.get(text)) as Embedded)) };
    },
    async "memory.tokens"({ text }) {
      await pace();
      const { spans, vectors } = [passing, lasting].map((held) => held.get(text)).find((it) => it?.spans) ?? {};
      return spans && vectors && { spans: Array.from(spans), bytes: vectors };
    },
    async "memory.study"({ lessons }) {
      starting ??= host.startLearner?.();
      const learner = await starting;
      await pace();
      signal?.throwIfAborted();
      const prompts = lessons.map(({ prompt }) => prompt);
      if (embeddings.hasTokens) await hold(passing, prompts, true);
      return driveMachine(learner?.newMachine() ?? newMachine(core), "memory.skill", { lessons }, effects);
    },
  };
  return { effects, release: () => starting?.then((learner) => learner?.close()).catch(() => {}) };
}
