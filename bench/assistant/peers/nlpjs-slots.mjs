// Gives NLP.js's entities to a tool's parameters, which it leaves to the developer when two are of one kind.
import { finderFor, isSame, itemsIn, textFinder, wordsIn } from "./nlpjs-entities.mjs";

const wordBefore = (text, { start }) => wordsIn(text.slice(0, start)).at(-1);
const overlap = (a, b) => a.start <= b.end && b.start <= a.end;

/** The words that stand before this parameter's value in the examples. */
async function cuesOf(key, find, lessons, records) {
  const cues = [];
  for (const lesson of lessons) {
    const match = (await find(lesson, records)).find(({ value }) => isSame(value, lesson.args[key]));
    if (match) cues.push(wordBefore(lesson.text, match));
  }
  return cues;
}

/** The best match goes to its parameter first. Two records that fit equally fill nothing, so that it is asked. */
async function fillTyped(slots, message, records, asked) {
  const offers = [];
  for (const slot of slots) {
    for (const match of await slot.find(message, records)) {
      const cued = slot.cues.filter((cue) => cue === wordBefore(message.text, match)).length;
      const standing = Number(slot.key === asked) * 100 + Number(slot.isRequired);
      offers.push({ weight: 0, ...match, slot, rank: standing + cued / Math.max(slot.cues.length, 1) });
    }
  }
  const rivals = ({ slot }) => offers.filter((other) => other.slot === slot);
  const isOutweighed = (offer) => offer.slot.isRecord && rivals(offer).some(({ weight }) => weight > offer.weight);
  const isTied = (offer) =>
    rivals(offer).some(
      (other) => other.value !== offer.value && other.weight === offer.weight && overlap(other, offer),
    );
  const taken = [];
  for (const offer of offers.toSorted((a, b) => b.rank - a.rank || a.start - b.start)) {
    const { slot, value } = offer;
    if (slot.isRecord && !slot.isList && (isOutweighed(offer) || isTied(offer))) continue;
    // One stretch may give a day and a time, or both ends of a range.
    const blocks = (other) =>
      other.slot === slot ? !slot.isList || other.value === value : overlap(other, offer) && other.value === value;
    if (!taken.some(blocks)) taken.push(offer);
  }
  return taken;
}

/** The message without the values that are taken, and the prepositions that lead to them. */
function remainder(text, taken) {
  const marked = text
    .split("")
    .map((unit, at) => (taken.some((one) => overlap(one, { start: at, end: at })) ? "\0" : unit));
  return marked.join("").replace(/,?\s*(\b(on|at|by|for|due|in|from|to|the)\s+)*\0+/g, "");
}

/** Gives a function from a message, the live records and the slot that was asked for, to the slot manager's entities. */
export async function learnSlots(tool, lessons, records) {
  const { properties = {}, required = [] } = tool.parameters;
  const [typed, free] = [[], []];
  for (const [key, { type }] of Object.entries(properties)) {
    const slot = {
      key,
      isList: type === "array",
      isRequired: required.includes(key),
      isRecord: key in (tool.records ?? {}),
    };
    const find = finderFor(tool, key, lessons);
    if (find) typed.push({ ...slot, find, cues: await cuesOf(key, find, lessons, records) });
    else free.push(slot);
  }
  const remainders = [];
  for (const lesson of lessons) {
    remainders.push({ ...lesson, text: remainder(lesson.text, await fillTyped(typed, lesson, records)) });
  }
  for (const slot of free) slot.find = await textFinder(slot.key, remainders);

  return async (message, liveRecords, asked) => {
    const taken = await fillTyped(typed, message, liveRecords, asked);
    const entities = typed.flatMap((slot) => {
      const values = taken.filter((one) => one.slot === slot).map(({ value }) => value);
      return values.length > 0 ? { entity: slot.key, value: slot.isList ? values : values[0] } : [];
    });
    for (const { key, find, isList } of free) {
      const answer = key === asked ? message.text : undefined;
      const found = (await find(remainder(message.text, taken))) ?? answer;
      if (found) entities.push({ entity: key, value: isList ? itemsIn(found) : found });
    }
    return entities;
  };
}
