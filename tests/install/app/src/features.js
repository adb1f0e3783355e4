const replying =
  (...replies) =>
  () =>
    replies.shift();

/** One use of each part of the package that loads a file of its own. */
export const features = ({ Agent, CodingAgent, localEmbedder, Memory, opfsWorkspace }) => ({
  async act() {
    const agent = new Agent({ model: replying("[ACTION: greet, ARGS: {name: 'Ada'}]") });
    agent.addTool("greet", "Greet someone.", ({ name }) => `Hello, ${name}`);
    return (await agent.run("greet Ada")).value;
  },

  async embed(url, threads) {
    const embedder = await localEmbedder(url, { threads });
    const [vector] = await embedder.embed(["lights on"]);
    embedder.dispose();
    return { threads: embedder.threads, dimensions: vector.length, norm: Math.hypot(...vector).toFixed(3) };
  },

  async read(url) {
    const embedder = await localEmbedder(url, { threads: 1 });
    const [{ spans }] = await embedder.read(["lights on"]);
    embedder.dispose();
    return spans;
  },

  async remember() {
    const embedder = { id: "length", embed: (texts) => texts.map((text) => [1, text.length]) };
    const memory = await Memory.open({ embedder, persist: false });
    await memory.add({ prompt: "lights on", tool: "light", args: {} });
    return (await memory.list()).map(({ prompt }) => prompt);
  },

  async code() {
    const workspace = await opfsWorkspace();
    const content = 'import { test } from "node:test";\ntest("adds", () => {});\n';
    const write = `[ACTION: write_file, ARGS: ${JSON.stringify({ path: "a.test.mjs", content })}]`;
    const agent = new CodingAgent({ workspace, model: replying(write, "Done.", "Done.") });
    await agent.initGit();
    const { changedFiles } = await agent.run("Add a test", { write: true });
    const { signal } = new AbortController();
    await workspace.write("package.json", new TextEncoder().encode('{"scripts":{"test":"node --test"}}'));
    const { output } = await workspace.tests.run({ framework: "npm", args: [] }, { signal });
    return { changedFiles, passed: output.includes("ok 1 - adds"), git: await workspace.git.isRepository() };
  },
});
