// A real llama-server and a real Ollama on loopback, from conda-forge's CPU builds.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";

const START_LIMIT_MS = 180_000;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a program and waits until `readyURL` answers. Resolves with a function that ends it, and has its `pid`. */
export async function startServer(program, args, readyURL, options = {}) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  let log = "";
  for (const output of [child.stdout, child.stderr]) output.on("data", (text) => (log = (log + text).slice(-4000)));
  const exited = once(child, "exit");
  const kill = () => child.kill(options.killSignal);
  process.once("exit", kill);
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await exited;
  };
  const running = () => child.exitCode === null && child.signalCode === null;
  for (const deadline = Date.now() + START_LIMIT_MS; running() && Date.now() < deadline; await sleep(100)) {
    const response = await fetch(readyURL).catch(() => undefined);
    await response?.arrayBuffer();
    if (response && response.status !== 503) return Object.assign(stop, { pid: child.pid });
  }
  await stop();
  throw new Error(`${program} did not start:\n${log}`);
}

/** llama-server with this GGUF file. `args` are more of its flags. */
export async function startLlamaServer(model, { contextSize = 2048, threads = 1, args = [] } = {}) {
  const prefix = condaPrefix("llama-server", ["llama.cpp=9222=cpu*"]);
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const flags = ["-m", model, "-c", contextSize, "-t", threads, "-np", 1, "--host", "127.0.0.1", "--port", port];
  // This build converts 16-bit floats slowly, so attention is faster without them.
  flags.push("-fa", "off", "-ctk", "f32", "-ctv", "f32");
  const env = { ...process.env, MKL_NUM_THREADS: String(threads) };
  const program = join(prefix, "bin/llama-server");
  const close = await startServer(program, [...flags, ...args].map(String), `${origin}/health`, { env });
  return { origin, baseURL: `${origin}/v1`, close };
}

/** Ollama with a home of its own. `models` maps names to GGUF files, and `settings` is more environment. */
export async function startOllama(models, settings) {
  const program = join(condaPrefix("ollama", ["ollama=0.24.0=cpu*"]), "bin/ollama");
  const home = mkdtempSync(join(tmpdir(), "pipit-ollama-"));
  const origin = `http://127.0.0.1:${await freePort()}`;
  const env = {
    ...process.env,
    HOME: home,
    OLLAMA_MODELS: join(home, "models"),
    OLLAMA_HOST: origin,
    OLLAMA_NO_CLOUD: "1",
    ...settings,
  };
  const stop = await startServer(program, ["serve"], origin, { env });
  const close = async () => {
    await stop();
    rmSync(home, { recursive: true, force: true });
  };
  try {
    for (const [name, file] of Object.entries(models)) {
      writeFileSync(join(home, "Modelfile"), `FROM "${file}"\nPARAMETER num_thread 1\n`);
      await promisify(execFile)(program, ["create", name, "-f", join(home, "Modelfile")], { env });
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { origin, close };
}
