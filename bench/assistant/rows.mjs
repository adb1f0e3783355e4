// What `--only` chooses from. A row names the `warm` entrants that it needs, and `tables` gives `[title, lines]` pairs.
import { ENTRANTS, MODEL, NO_MODEL, TAUGHT_MODEL } from "./entrants.mjs";
import { playStarts } from "./starts.mjs";
import { accuracy, accuracyByKind, extremes, megabytes, milliseconds, sum, times } from "./tally.mjs";
import { playVisits } from "./visit.mjs";

const VISITORS = {
  "visit-no-model": { name: "No model", settings: NO_MODEL },
  "visit-model": { name: "Model", settings: TAUGHT_MODEL, most: 10 },
};

/** A line for each key, with its times as multiples of the first one's. */
function timeLines(keys, results, names, more = () => ({})) {
  return keys.map((key) => ({
    Who: names[key].name,
    ...times(results[key].played, results[keys[0]].played),
    ...accuracy(results[key].played),
    ...more(results[key]),
  }));
}

const warmRow = (title, groups, more) => ({
  warm: groups.flat(),
  tables: ({ warm }) => [[title, groups.flatMap((keys) => timeLines(keys, warm, ENTRANTS, more))]],
});

async function startLines(apps, groups, options) {
  const starters = Object.assign({}, ...groups);
  const results = await playStarts(apps, starters, options);
  return groups.flatMap((group) => timeLines(Object.keys(group), results, starters));
}

function visitLine(name, visits) {
  const most = (figureOf) => Math.max(...visits.map(figureOf));
  const longest = (phase) => ["ms", "cpuMs"].map((key) => milliseconds(most(({ tasks }) => tasks[phase][key])));
  const memory = (when) => ["footprint", "resident"].map((key) => megabytes(most((visit) => visit[when][key])));
  return {
    Mode: name,
    "Peak footprint, MB; resident": memory("peak").join("; "),
    "Of the blank tab": memory("blank").join("; "),
    "Longest task in loading, ms; CPU": longest("loading").join("; "),
    "In requests": longest("requests").join("; "),
    "In learning": longest("learning").join("; "),
    ...accuracy(visits.flatMap(({ played }) => played)),
  };
}

function downloadLines(visits) {
  const total = (files, key) => sum(files.map((file) => file[key]));
  const [{ files }] = visits.toSorted((a, b) => total(b.files, "bytes") - total(a.files, "bytes"));
  const line = (File, some) => ({
    File,
    MB: megabytes(total(some, "bytes")),
    Gzipped: megabytes(total(some, "gzipped")),
  });
  const large = files.filter(({ bytes }) => bytes >= 100_000).sort((a, b) => b.bytes - a.bytes);
  return [line(`All ${files.length}`, files), ...large.map((file) => line(file.path, [file]))];
}

export const ROWS = {
  visit: {
    async tables({ apps, options }) {
      const visits = {};
      for (const [key, visitor] of Object.entries(VISITORS))
        visits[key] = await playVisits(apps, key, visitor, options);
      const lines = Object.entries(VISITORS).map(([key, { name }]) => visitLine(name, visits[key]));
      return [
        ["What a first visit downloads with no model, for the largest app", downloadLines(visits["visit-no-model"])],
        ["The tab, at its worst over the apps", lines],
      ];
    },
  },

  accuracy: {
    warm: ["no-model", "nlpjs", "model-30"],
    tables({ warm }) {
      const line = (key) => ({
        Who: ENTRANTS[key].name,
        ...accuracy(warm[key].played),
        ...accuracyByKind(warm[key].played),
      });
      return [["Whole calls, and in the last three columns the choice of tool alone", this.warm.map(line)]];
    },
  },

  "no-model": warmRow("A warm request, without and with the model", [["no-model", "model-30", "model"]]),

  reload: {
    async tables({ apps, options }) {
      const starters = {
        "reload-no-model": { name: ENTRANTS["no-model"].name, settings: NO_MODEL, countsLoading: true },
        "reload-model-30": { name: ENTRANTS["model-30"].name, settings: TAUGHT_MODEL, countsLoading: true },
      };
      return [["From a cached page to the first action", await startLines(apps, [starters], options)]];
    },
  },

  browser: warmRow("A warm request in Chromium, with the model and no examples", [["model", "wllama", "transformers"]]),

  server: warmRow("A warm request, beside the AI SDK on native llama-server", [["model-10", "ai-sdk-10", "ai-sdk"]]),

  first: {
    async tables({ apps, options }) {
      const { released, pause } = options;
      const group = (pauseMs) => {
        const when = pauseMs ? `after ${pauseMs} ms of typing` : "at once";
        const old = { name: `0.1.0, ${when}`, settings: { ...MODEL, released }, pauseMs };
        return {
          [`first-${pauseMs}`]: { name: `Pipit, ${when}`, settings: MODEL, pauseMs },
          ...(released && { [`first-released-${pauseMs}`]: old }),
        };
      };
      const lines = await startLines(apps, [group(0), group(pause)], options);
      return [["The first request after the default model has loaded from the cache", lines]];
    },
  },

  scale: warmRow(
    "A warm request in a larger app",
    ["no-model", "model"].map((key) => [key, `${key}-tools`, `${key}-records`]),
    extremes,
  ),
};
