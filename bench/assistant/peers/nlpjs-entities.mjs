// An NLP.js entity for each kind of parameter, with the rules that a developer would write from the same examples.
// Each finder takes `{ text, builtins }` and the live records, and gives `{ start, end, value, weight }` for each match.
import { containerBootstrap } from "@nlpjs/core";
import { StopwordsEn } from "@nlpjs/lang-en";
import { Ner } from "@nlpjs/ner";

const container = containerBootstrap();
const STOP_WORDS = new StopwordsEn(container);
const SECONDS = [60, 3600, 1, 86_400];
const SWITCH = [
  [true, ["on", "enable", "yes"]],
  [false, ["off", "disable", "no"]],
];

export const wordsIn = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
export const isSame = (a, b) => String(a).toLowerCase() === String(b).toLowerCase();
const gives = ({ args }, key, value) => [args[key] ?? []].flat().some((given) => isSame(given, value));

/** Each rule has an extractor of its own. In a shared one, entities that overlap would knock each other out. */
async function extract(text, addRules) {
  if (!text.trim()) return [];
  const ner = new Ner({ container });
  addRules(ner);
  return (await ner.process({ locale: "en", text })).entities;
}

/** An enum entity. `options` pairs each value with its texts. */
async function findOptions(text, options) {
  const found = [];
  for (const [value, texts] of options) {
    const matches = await extract(text, (ner) => ner.addRuleOptionTexts("en", "slot", "option", texts));
    const weight = matches.reduce((total, { len, accuracy }) => total + len * accuracy, 0);
    found.push(...matches.map(({ start, end }) => ({ start, end, value, weight })));
  }
  return found;
}

/** With the names of its units, so that "$5" has a word too. */
const spelt = ({ text, builtins }) => [text, ...builtins.flatMap(({ resolution }) => resolution?.unit ?? [])].join(" ");

/** For each example that gives a value by another name: its commonest word that no example without the value has. */
function synonyms(lessons, key, value, texts) {
  const wordsOf = (is) => lessons.filter((one) => gives(one, key, value) === is).map((one) => wordsIn(spelt(one)));
  const [own, others] = [wordsOf(true), wordsOf(false)];
  // Another parameter may have the same value, as when one account pays another.
  const elsewhere = (one) => Object.keys(one.args).some((other) => gives(one, other, value));
  const rivals = lessons.filter((one) => !elsewhere(one)).flatMap((one) => wordsIn(spelt(one)));
  const isTelling = (word) => !rivals.includes(word) && !STOP_WORDS.isStopword(word) && !/\d/.test(word);
  const count = (some, word) => some.filter((words) => words.includes(word)).length;
  return own
    .filter((words) => !texts.some((text) => words.join(" ").includes(text.toLowerCase())))
    .flatMap((words) => {
      const merit = (word) => count(own, word) - count(others, word) / own.length;
      const telling = words.filter(isTelling);
      return telling.filter((word) => merit(word) === Math.max(...telling.map(merit)));
    });
}

function enumFinder(key, options, lessons) {
  const known = options.map(([value, texts]) => [value, [...texts, ...synonyms(lessons, key, value, texts)]]);
  return (message) => findOptions(spelt(message), known);
}

/** A record is also known by each word of its label and detail. */
function recordFinder(list) {
  const textsOf = ({ value, label = value, detail = "" }) => {
    const words = wordsIn(`${label} ${String(detail).replace(/\d{4}-\d\d-\d\d\S*/, "")}`);
    return [String(label), ...words.filter((word) => word.length > 2 && !STOP_WORDS.isStopword(word))];
  };
  return ({ text }, records) =>
    findOptions(
      text,
      records[list].map((record) => [record.value, textsOf(record)]),
    );
}

/** Of two readings, such as this Friday and the last, the later is taken unless the examples prefer the earlier. */
function momentFinder(format, prefersEarlier) {
  const shape = {
    month: (text) => /^\d{4}-\d\d/.exec(text)?.[0],
    date: (text) => /^\d{4}-\d\d-\d\d/.exec(text)?.[0],
    time: (text) => /\d\d:\d\d/.exec(text)?.[0],
    "date-time": (text) => (/^\S+ \S+$/.test(text) ? text.replace(" ", "T") : undefined),
  }[format];
  return ({ builtins }) => {
    const moments = builtins.flatMap(({ typeName, start, end, resolution }) => {
      const reading = typeName.startsWith("datetime") && resolution?.values?.at(prefersEarlier ? 0 : -1);
      const texts = reading && reading.type !== "duration" ? [reading.value ?? reading.start, reading.end] : [];
      return texts.flatMap((text, place) => (text ? { start: start + place, end, text, isPart: place > 0 } : []));
    });
    const [day, time] = [/^\d{4}-\d\d-\d\d$/, /^\d\d:/].map((form) => moments.find(({ text }) => form.test(text)));
    if (day && time) moments.push({ ...time, text: `${day.text} ${time.text}` });
    return moments.flatMap(({ text, ...place }) => (shape(text) ? { ...place, value: shape(text) } : []));
  };
}

/** `unit` is the seconds in one of the parameter's, if it is a duration. */
function numberFinder(unit) {
  return ({ builtins }) => {
    const moments = builtins.filter(({ typeName }) => typeName.startsWith("datetime"));
    const isDuration = ({ typeName }) => unit && typeName.endsWith(".duration");
    const hiding = moments.filter((moment) => unit || !moment.typeName.endsWith(".duration"));
    const isFree = ({ start }) => !hiding.some((moment) => moment.start <= start && start <= moment.end);
    const numbers = builtins.filter((entity) => /^(number|ordinal)$/.test(entity.typeName) && isFree(entity));
    return [
      ...moments.filter(isDuration).map((it) => ({ ...it, value: it.resolution?.values?.[0].value / unit })),
      ...numbers.map((it) => ({ ...it, value: Number(it.resolution.value) })),
    ];
  };
}

function countHits(find, key, lessons) {
  return lessons.filter((lesson) => find(lesson).some(({ value }) => gives(lesson, key, value))).length;
}

const bestOf = (finders, key, lessons) =>
  finders.toSorted((a, b) => countHits(b, key, lessons) - countHits(a, key, lessons))[0];

function formatOf({ format }, values) {
  const forms = {
    "date-time": /^\d{4}-\d\d-\d\d[T ]/,
    date: /^\d{4}-\d\d-\d\d$/,
    month: /^\d{4}-\d\d$/,
    time: /^\d\d:\d\d/,
  };
  return Object.keys(forms).find((name) => name === format || values.some((value) => forms[name].test(value)));
}

/** Gives nothing for free text, which needs trim rules. */
export function finderFor({ parameters, records = {} }, key, lessons) {
  const schema = parameters.properties[key].items ?? parameters.properties[key];
  if (records[key]) return recordFinder(records[key]);
  if (schema.type === "boolean") return enumFinder(key, SWITCH, lessons);
  if (schema.enum) {
    const options = schema.enum.map((value) => [value, [String(value).replace(/[_-]/g, " ")]]);
    return enumFinder(key, options, lessons);
  }
  if (schema.type === "number" || schema.type === "integer") {
    return bestOf([undefined, ...SECONDS].map(numberFinder), key, lessons);
  }
  const values = lessons.map(({ args }) => args[key]);
  const format = formatOf(schema, values);
  return format && bestOf([momentFinder(format, false), momentFinder(format, true)], key, lessons);
}

/** A trim entity: the text after `left`, before `right`, or between them. */
async function trim(text, { left, right }) {
  const addRule = (ner) => {
    if (left && right) ner.addBetweenCondition("en", "slot", left, right);
    else if (left) ner.addAfterFirstCondition("en", "slot", `${left} `);
    else ner.addBeforeFirstCondition("en", "slot", right);
  };
  const [match] = await extract(` ${text} `, addRule);
  return match?.utteranceText.replace(/^[\s,:;"'“]+|[\s,.!?;"'”]+$/g, "") || undefined;
}

/** The words around each example's value are a rule. Those that are right more often than wrong are tried, best first. */
export async function textFinder(key, lessons) {
  const rules = new Map();
  const wanted = ({ args }) => [args[key] ?? []].flat();
  for (const lesson of lessons.filter((lesson) => wanted(lesson).length > 0)) {
    const text = lesson.text.toLowerCase();
    const [first, last] = [0, -1].map((place) => String(wanted(lesson).at(place)).toLowerCase());
    if (!text.includes(first) || !text.includes(last)) continue;
    const plain = (part) => part.match(/[\w':]+/g) ?? [];
    const before = plain(text.slice(0, text.indexOf(first)));
    const [right] = plain(text.slice(text.lastIndexOf(last) + last.length));
    for (const left of [before.at(-1), before.slice(-2).join(" ")]) {
      if (left || right) rules.set(`${left} | ${right}`, { left, right, gain: 0 });
    }
  }
  const isRight = (found, lesson) => isSame(itemsIn(found), wanted(lesson).flatMap(itemsIn));
  for (const rule of rules.values()) {
    for (const lesson of lessons) {
      const found = await trim(lesson.text, rule);
      if (found) rule.gain += isRight(found, lesson) ? 1 : -1;
    }
  }
  const kept = [...rules.values()].filter(({ gain }) => gain >= 0).sort((a, b) => b.gain - a.gain);
  const seen = [...new Set(lessons.flatMap(wanted))].map((value) => [value, [String(value)]]);
  return async (text) => {
    for (const rule of kept) {
      const found = await trim(text, rule);
      if (found) return found;
    }
    return (await findOptions(text, seen)).sort((a, b) => b.weight - a.weight)[0]?.value;
  };
}

export const itemsIn = (text) => String(text).split(/\s*,\s*(?:and\s+)?|\s+and\s+/);
