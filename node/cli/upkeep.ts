// The commands that need no chat model.
import type { GitState } from "../../bindings/coding/result.js";
import { oneLine } from "../printable.js";
import type { Command } from "./command.js";
import { EXIT } from "./exit.js";
import { fetchEmbedder } from "./model.js";
import { counted, listOf } from "./terminal.js";

const TASK_LENGTH = 100;

export const rollback: Command = async ({ project, terminal, signal, options, prefix }) => {
  const result = await project.agent.rollback({ signal, force: options.force, skip: options.skip });
  const { task, text, conflicts, copies } = result;
  if (task !== null) terminal.note(`The run: ${oneLine(task, TASK_LENGTH)}`, "dim");
  terminal.say(text, conflicts.length > 0 ? "yellow" : undefined);
  for (const { path, holds, file } of copies) {
    terminal.say(`${oneLine(path)} as it was before ${holds === "original" ? "the run" : "this rollback"}: ${file}`);
  }
  const isPending = conflicts.length > 0 && !options.skip;
  if (isPending)
    terminal.note(`${prefix}rollback tries again. --force restores them all the same, and --skip leaves them.`, "dim");
  terminal.data(result);
  return task === null || isPending ? EXIT.unfinished : EXIT.done;
};

export const diff: Command = async ({ project, terminal }) => {
  const files = await project.agent.diff();
  if (files.length === 0) terminal.note("There are no changes to show.");
  for (const file of files) terminal.diff(file.diff, "say");
  terminal.data({ files });
  return EXIT.done;
};

export const history: Command = async ({ project, terminal }) => {
  const runs = await project.agent.history();
  if (runs.length === 0) terminal.note("No run can be undone.");
  for (const { task, files } of runs) terminal.say(`${oneLine(task, TASK_LENGTH)} (${listOf(files)})`);
  terminal.data({ runs });
  return EXIT.done;
};

export const index: Command = async ({ project, terminal, signal, options }) => {
  if (!options.embeddingModel) await fetchEmbedder(terminal, signal);
  const result = await project.agent.index({
    signal,
    onProgress: ({ done, total }) =>
      terminal.progress("Indexing", total ? done / total : 1, `${done} of ${total} files`),
  });
  const { files, chunks, embedded } = result;
  terminal.say(`Indexed ${counted(files, "file")} in ${counted(chunks, "chunk")}; ${embedded} new or changed.`);
  terminal.data(result);
  return EXIT.done;
};

export const git: Command = async ({ project, terminal, text: action, prefix }) => {
  const { agent } = project;
  if (action === "init") await agent.initGit();
  if (action) await project.save("git", action !== "off");
  agent.useGit = (await project.load("git")) ?? true;
  const state = await agent.gitState();
  const descriptions: Record<GitState, string> = {
    on: "Git is on: runs make checkpoints, and can read the status and commit.",
    off: "Git is off for this project. Rollback still works.",
    none: `This folder is not in a repository. Start one with: ${prefix}git init`,
    unavailable: "Git is not available. Rollback still works.",
  };
  terminal.say(descriptions[state]);
  terminal.data({ git: state });
  return action === "on" && state !== "on" ? EXIT.unfinished : EXIT.done;
};
