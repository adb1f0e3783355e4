// llama-server, built once for this processor beside the toolchain. conda-forge's build has no AVX.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, run } from "../../../scripts/lib/process.mjs";
import { sources, toolchain } from "../../../scripts/lib/toolchain.mjs";
import { defaultModel } from "../../../tests/support/models.mjs";
import { freePort, startServer } from "../../../tests/support/servers.mjs";

const folder = join(dirname(sources), "native-server");
const program = join(folder, "bin/llama-server");
const MS_A_TICK = 10;

function build() {
  // The toolchain's own PATH would give the system's compiler another linker.
  const [cmake, ninja] = ["cmake", "ninja"].map((name) => join(toolchain().tools, "bin", name));
  const settings = ["--fresh", "--log-level=WARNING", `-DCMAKE_MAKE_PROGRAM=${ninja}`, `-DPIPIT_SOURCES=${sources}`];
  run(cmake, ["-S", join(root, "bench/assistant/peers"), "-B", folder, "-G", "Ninja", ...settings]);
  run(cmake, ["--build", folder, "--target", "llama-server"]);
}

/** Only Linux tells. */
function cpuMsOf(pid) {
  if (process.platform !== "linux") return Number.NaN;
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return MS_A_TICK * (Number(user) + Number(system));
}

/** With Granite, on one thread. */
export async function startNativeServer(contextSize) {
  if (!existsSync(program)) build();
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const flags = [
    "-m",
    await defaultModel(),
    "-c",
    contextSize,
    "-t",
    1,
    "-np",
    1,
    "--host",
    "127.0.0.1",
    "--port",
    port,
  ];
  const close = await startServer(program, flags.map(String), `${origin}/health`);
  return { baseURL: `${origin}/v1`, cpuMs: () => cpuMsOf(close.pid), close };
}
