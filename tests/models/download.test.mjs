import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import {
  clearModels,
  fingerprint,
  listModels,
  modelStatus,
  resolveModel,
} from "../../dist/bindings/local/files/index.js";
import { loadEngine } from "../../dist/bindings/local/module.js";
import { modelPath } from "../../dist/node/models/path.js";
import { testModel } from "../support/models.mjs";
import { filesOf, llama, newFolder, save } from "./checkpoints.mjs";
import { htmlPage, listedAs, sha256, startHub } from "./hub.mjs";

const engine = await loadEngine();
const checkpoint = filesOf({ ...llama({ vocabulary: 30_000 }), shards: 2 });
const [SHARD, LAST_SHARD] = Object.keys(checkpoint).filter((name) => name.endsWith(".safetensors"));
const ggufOf = async (files, quantization) =>
  readFileSync(await modelPath(save(files, join(newFolder(), "tuned")), { cacheDir: newFolder(), quantization }));
const [q8, q4] = [await ggufOf(checkpoint), await ggufOf(checkpoint, "Q4_0")];
const HALF = q8.length >> 1;
const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes.at(at) ^ 1, bytes.length + at, bytes.length + at + 1);

async function bytesOf(source, options) {
  const file = await resolveModel(source, { engine, ...options });
  const bytes = Buffer.alloc(file.size + 1);
  const count = file.read(bytes, 0);
  file.close();
  return bytes.subarray(0, count);
}

async function setUp(t, more) {
  const hub = await startHub(t, { "acme/tuned": checkpoint, "acme/gguf": { "m-Q8_0.gguf": q8 }, ...more });
  const options = { hubUrl: hub.url, cacheDir: newFolder() };
  const open = (source, extra) => bytesOf(source, { ...options, ...extra });
  return {
    hub,
    options,
    open,
    address: `${hub.url}/plain/acme/gguf/m-Q8_0.gguf`,
    gives: async (source, bytes, extra) => assert.equal(sha256(await open(source, extra)), sha256(bytes)),
    cached: () => readdirSync(join(options.cacheDir, "models")).filter((name) => name.endsWith(".gguf")),
  };
}

function setEnvironment(t, values) {
  for (const [name, value] of Object.entries(values)) {
    const before = process.env[name];
    process.env[name] = value;
    t.after(() => (before === undefined ? delete process.env[name] : Object.assign(process.env, { [name]: before })));
  }
}

test("a drop, then an HTML page, then the file: two errors, then a resumed download", async (t) => {
  for (const pick of [() => "acme/gguf", ({ address }) => address]) {
    const context = await setUp(t);
    const { hub, open, gives, cached } = context;
    hub.fault = () => ({ dropAt: HALF });
    await assert.rejects(open(pick(context)), { code: "download-failed", message: /goes on where it stopped/ });
    hub.fault = () => htmlPage;
    await assert.rejects(open(pick(context)), { code: "download-failed", message: /HTML page/ });
    assert.deepEqual(cached(), []);
    hub.fault = () => undefined;
    await gives(pick(context), q8);
    assert.ok(hub.startsOf("m-Q8_0.gguf").at(-1) > 0);
  }
});

test("an import that is cut anywhere, any number of times, ends as the same file", async (t) => {
  const cut = fc.record({ name: fc.constantFrom(SHARD, LAST_SHARD), part: fc.integer({ min: 1, max: 99 }) });
  const property = fc.asyncProperty(
    fc.array(cut, { minLength: 1, maxLength: 3 }),
    fc.boolean(),
    async (cuts, ignoreRange) => {
      const { hub, open, gives } = await setUp(t);
      for (const { name, part } of cuts) {
        const dropAt = Math.floor((checkpoint[name].length * part) / 100);
        hub.fault = (file) => file === name && { dropAt, ignoreRange };
        await open("acme/tuned").catch((error) => assert.equal(error.code, "download-failed"));
      }
      hub.fault = () => ({ ignoreRange });
      await gives("acme/tuned", q8);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("a resumed import asks only for the rest, and still verifies the whole", async (t) => {
  const { hub, open, gives, options } = await setUp(t);
  const interrupt = (bytes) => {
    hub.fault = (name) => name === SHARD && { bytes, dropAt: 3_000_000 };
    return assert.rejects(open("acme/tuned"), { code: "download-failed" }).finally(() => (hub.fault = () => {}));
  };
  await interrupt(flipped(checkpoint[SHARD], -2_500_000));
  await assert.rejects(open("acme/tuned"), { code: "download-failed", message: /hash/ });
  await interrupt();
  const { downloadBytes } = await modelStatus("acme/tuned", options);
  assert.ok(downloadBytes > 900_000 && downloadBytes < 3_000_000);
  await gives("acme/tuned", q8);
  assert.ok(hub.startsOf(SHARD).at(-1) > 1_000_000);
});

test("a download starts over when the range is ignored, or the file may have changed", async (t) => {
  const changed = flipped(q8, -HALF - 1000);
  const cases = [
    [{}, { ignoreRange: true }, q8],
    [{}, { bytes: changed, etag: '"new"' }, changed],
    [{ etag: "" }, { bytes: changed, etag: "" }, changed],
    [{ dropAt: q8.length - 100 }, { bytes: q4 }, q4],
  ];
  for (const [first, second, expected] of cases) {
    const { hub, open, gives, address } = await setUp(t);
    hub.fault = () => ({ dropAt: HALF, ...first });
    await assert.rejects(open(address));
    hub.fault = () => second;
    await gives(address, expected);
  }
});

test("a wrong, cut or foreign file is never cached, and the next try works", async (t) => {
  const { hub, open, gives, address, cached } = await setUp(t);
  const cases = [
    ["acme/gguf", {}, () => ({ bytes: flipped(q8, -5) }), "download-failed", /hash/],
    [
      "acme/tuned",
      {},
      (name) => name === "config.json" && { bytes: flipped(checkpoint[name], -3) },
      "download-failed",
      /hash/,
    ],
    [address, { sha256: sha256(q4) }, () => {}, "download-failed", /hash/],
    [address, {}, () => ({ bytes: q8.subarray(0, HALF) }), "invalid-model", /cut short/],
    [address, {}, () => ({ bytes: q8.subarray(0, 1000) }), "invalid-model", /cut short/],
    [address, {}, () => ({ bytes: Buffer.from("<!doctype html>") }), "invalid-model", /web page/],
    [address, {}, () => (response) => response.writeHead(503).end(), "download-failed", /503/],
    [
      address,
      {},
      () => (response) => response.writeHead(200, { "content-length": 5e9 }).write("GGUF"),
      "limit",
      /4 GiB/,
    ],
    [address, { stallTimeoutMs: 500 }, () => ({ stallAt: HALF }), "download-failed", /nothing came/],
    ["acme/none", {}, () => {}, "model-not-found", /404.*HF_TOKEN/],
  ];
  for (const [source, options, fault, code, message] of cases) {
    hub.fault = fault;
    await assert.rejects(open(source, options), { code, message });
    assert.deepEqual(cached(), []);
  }
  await gives(address, q8, { sha256: sha256(q8) });
});

test("abort rejects with its reason and keeps the work, and progress ends at the total", async (t) => {
  const { hub, open, gives, options } = await setUp(t);
  const controller = new AbortController();
  hub.fault = () => ({ stallAt: HALF });
  const pending = open("acme/gguf", { signal: controller.signal, onProgress: () => controller.abort("enough") });
  await assert.rejects(pending, (reason) => reason === "enough");
  assert.equal((await listModels(options))[0].complete, false);
  hub.fault = () => {};
  const seen = [];
  await gives("acme/gguf", q8, { onProgress: (progress) => seen.push(progress) });
  assert.deepEqual(seen.at(-1), { phase: "download", name: "acme/gguf", loaded: q8.length, total: q8.length });
});

test("a name picks its file from a GGUF repository", async (t) => {
  const many = { "mmproj-Q8_0.gguf": q4, "m.IQ4_0.gguf": q8, "m.q4_0.gguf": q4, "sub/m Q8_0.gguf": q8 };
  const odd = { "m-Q2_K.gguf": q4, "m-BF16-00001-of-00002.gguf": q8 };
  const { hub, open, gives } = await setUp(t, { "acme/many": many, "acme/odd": odd });
  await gives("acme/many", q8);
  await gives("acme/many:Q4_0", q4);
  await gives("acme/many/sub/m Q8_0.gguf", q8);
  await gives(`${hub.url}/acme/many/blob/main/m.q4_0.gguf`, q4);
  await gives("acme/tuned:q4_0", q4);
  await assert.rejects(open("acme/odd"), { code: "model-not-found", message: /acme\/odd\/m-Q2_K.gguf/ });
  await assert.rejects(open("acme/odd:F16"), { code: "model-not-found", message: /no F16 file/ });
  await assert.rejects(open("acme/odd:BF16"), { code: "invalid-model", message: /split/ });
});

test("a file beside the model is never taken for it, whatever it is called", async (t) => {
  const head = q8.subarray(0, 2000);
  const { gives } = await setUp(t, {
    "acme/heads": { "eagle3-m-Q8_0.gguf": q4, "mtp-m-Q8_0.gguf": q4, "a-helper-Q8_0.gguf": head, "m-Q8_0.gguf": q8 },
    "acme/small": { "a-helper-Q8_0.gguf": head, "MTP/mtp-m-Q8_0.gguf": q8, "m-Q4_0.gguf": q4 },
  });
  await gives("acme/heads", q8);
  await gives("acme/heads:Q8_0", q8);
  await gives("acme/small", q4);
});

test("the default is a file that leaves room to run, and one that cannot fit is not downloaded", async (t) => {
  const large = { "m-Q8_0.gguf": listedAs(4.28e9), "m-Q4_K_M.gguf": listedAs(2.5e9) };
  const larger = { "m-Q4_0.gguf": listedAs(4.2e9), "m-Q8_0.gguf": listedAs(8e9), "m-Q2_K.gguf": listedAs(3e9) };
  const both = { "m-Q8_0.gguf": q8, "m-Q4_0.gguf": q4 };
  const { hub, options, open, gives } = await setUp(t, { "acme/4b": large, "acme/8b": larger, "acme/both": both });
  assert.equal((await modelStatus("acme/4b", options)).downloadBytes, 2.5e9);
  await assert.rejects(open("acme/8b"), { code: "limit", message: /Name one of: acme\/8b\/m-Q2_K.gguf\.$/ });
  await assert.rejects(open("acme/8b:Q8_0"), { code: "limit" });
  await assert.rejects(open("acme/both:Q8_0", { maxMemory: q8.length - 1 }), { code: "out-of-memory" });
  assert.ok(hub.requests.every(({ path }) => path.startsWith("/api/")));
  await gives("acme/both", q4, { maxMemory: q8.length * 1.24 });
});

test("a name may be written as Ollama takes it", async (t) => {
  const { gives } = await setUp(t, { "acme/both": { "m-Q8_0.gguf": q8, "m-Q4_0.gguf": q4 } });
  await gives("hf.co/acme/both:Q4_0", q4);
  await gives("huggingface.co/acme/both:latest", q8);
  await gives("hf.co/acme/both:m-Q4_0.gguf", q4);
});

test("with HF_HUB_OFFLINE, a cached model opens and nothing is asked of the Hub", async (t) => {
  const { hub, open, gives } = await setUp(t);
  await gives("acme/gguf", q8);
  const { length } = hub.requests;
  setEnvironment(t, { HF_HUB_OFFLINE: "True" });
  await gives("acme/gguf", q8);
  await assert.rejects(open("acme/tuned"), { code: "download-failed", message: /HF_HUB_OFFLINE/ });
  assert.equal(hub.requests.length, length);
});

test("a short rate limit is waited out, and a long or endless one is named", async (t) => {
  const { hub, open, gives } = await setUp(t);
  const limit = (seconds, times) => {
    hub.refuse = (_, response) => times-- > 0 && response.writeHead(429, { ratelimit: `"api";r=0;t=${seconds}` }).end();
  };
  limit(280, 1);
  await assert.rejects(open("acme/gguf", { stallTimeoutMs: 60_000 }), {
    code: "download-failed",
    message: /ends in 280 s/,
  });
  limit(0, 100);
  await assert.rejects(open("acme/gguf"), { code: "download-failed", message: /429/ });
  limit(5, 1);
  await assert.rejects(open("acme/gguf", { signal: AbortSignal.timeout(200) }), { name: "TimeoutError" });
  limit(1, 1);
  const start = performance.now();
  await gives("acme/gguf", q8);
  assert.ok(performance.now() - start > 990);
});

test("the token of a login is sent only to the usual Hub, once that has refused a request without it", async (t) => {
  const [{ hub, options }, other, HF_HOME] = [await setUp(t), await setUp(t), newFolder()];
  writeFileSync(join(HF_HOME, "token"), "hf_stored\n");
  setEnvironment(t, {
    HF_ENDPOINT: hub.url,
    HF_HOME,
    HF_TOKEN: "",
    HF_TOKEN_PATH: "",
    HF_HUB_DISABLE_IMPLICIT_TOKEN: "",
  });
  const { cacheDir } = options;
  await bytesOf("acme/gguf", { cacheDir });
  assert.ok(hub.requests.every(({ authorization }) => !authorization));

  hub.refuse = other.hub.refuse = ({ headers }, response) =>
    headers.authorization !== "Bearer hf_stored" && response.writeHead(401).end();
  await assert.rejects(other.open("acme/tuned"), { code: "model-not-found" });
  process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN = "1";
  await assert.rejects(bytesOf("acme/tuned", { cacheDir }), { code: "model-not-found" });
  process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN = "";
  assert.equal(sha256(await bytesOf("acme/tuned", { cacheDir })), sha256(q8));
});

test("the default is the publisher's GGUF, and else the checkpoint, held to its pin", async (t) => {
  const name = "ibm-granite/granite-4.0-350m";
  const both = await setUp(t, {
    [`${name}-GGUF`]: { "granite-4.0-350m-Q8_0.gguf": q8 },
    [name]: filesOf(llama()),
  });
  await both.gives(undefined, q8);
  const mirror = await setUp(t, { [name]: filesOf(llama()) });
  await assert.rejects(mirror.open(undefined), { code: "download-failed", message: /704786224/ });
  assert.match(mirror.hub.requests.at(-1).path, /\/resolve\/bd8a1497/);
});

test("the token goes to the Hub alone, and into no error or file", async (t) => {
  const { hub, options } = await setUp(t);
  const other = await setUp(t);
  const { cacheDir } = options;
  setEnvironment(t, { HF_ENDPOINT: `${hub.url}/`, HF_TOKEN: "hf_secret\n" });
  hub.fault = () => (response) => response.writeHead(302, { location: other.address }).end();
  await bytesOf("acme/gguf", { cacheDir });
  await bytesOf(`${other.address}?signature=secret`, { cacheDir });
  await bytesOf("acme/gguf", { cacheDir, hubUrl: other.hub.url });
  const sent = ({ requests }) => [...new Set(requests.map(({ authorization }) => authorization))];
  assert.deepEqual([sent(hub), sent(other.hub)], [["Bearer hf_secret"], [undefined]]);
  assert.doesNotMatch(JSON.stringify(await listModels({ cacheDir })), /secret/);

  const failures = [
    ["acme/none", {}],
    ["acme/none", { hubToken: "hf_\nsecret" }],
    [`${other.hub.url}/none.gguf?signature=secret`, {}],
    [other.address.replace("//", "//me:secret@"), {}],
  ];
  for (const [source, more] of failures) {
    await assert.rejects(
      bytesOf(source, { cacheDir, ...more }),
      ({ name, stack }) => name === "PipitError" && !/secret/.test(stack),
    );
  }
});

test("a cached model opens with no request, and can be listed and cleared", async (t) => {
  const { hub, gives, options, address, cached } = await setUp(t);
  const folder = join(options.cacheDir, "models");
  assert.deepEqual(await listModels(options), []);
  assert.deepEqual(await modelStatus(address, options), { name: address, cached: false, downloadBytes: q8.length });
  for (const source of ["acme/gguf", "acme/tuned", address]) {
    await gives(source, q8);
    hub.requests.length = 0;
    await gives(source, q8);
    assert.deepEqual(await modelStatus(source, options), { name: source, cached: true, downloadBytes: 0 });
    assert.deepEqual(hub.requests, []);
  }
  for (const file of cached()) truncateSync(join(folder, file), HALF);
  await gives("acme/tuned", q8);
  await clearModels({ ...options, name: address });
  assert.deepEqual(await listModels(options), [
    { name: "acme/gguf", size: q8.length, complete: false },
    { name: "acme/tuned", size: q8.length, complete: true },
  ]);
  writeFileSync(join(folder, "mine.gguf"), "");
  await clearModels(options);
  assert.deepEqual(readdirSync(folder), ["mine.gguf"]);
});

test("a torn record is fetched again, a newer one is left alone, and an unusable cache is named", async (t) => {
  const { open, gives, options, cached } = await setUp(t);
  await gives("acme/gguf", q8);
  const record = join(options.cacheDir, "models", cached()[0].replace(/gguf$/, "json"));
  writeFileSync(record, '{"form');
  await gives("acme/gguf", q8);
  writeFileSync(record, '{"format":2}');
  await assert.rejects(open("acme/gguf"), { code: "store-too-new" });
  await assert.rejects(clearModels(options), { code: "store-too-new" });
  assert.deepEqual([readFileSync(record, "utf8"), cached().length], ['{"format":2}', 1]);
  await assert.rejects(open("acme/gguf", { cacheDir: record }), { code: "storage-failed", message: /cacheDir/ });
});

test("paths and Blobs are read in place, and what is not a model is named", async () => {
  const folder = save({
    "a b.gguf": q8,
    "empty.gguf": "",
    "lfs.gguf": "version https://git-lfs.github.com",
    ...{ [SHARD]: checkpoint[SHARD] },
  });
  const path = join(folder, "a b.gguf");
  const prints = new Set();
  for (const source of [path, relative(".", path), pathToFileURL(path), new Blob([q8]), new Blob([q4])]) {
    const file = await resolveModel(source, { engine });
    prints.add(await fingerprint(file));
    file.close();
  }
  assert.equal(prints.size, 2);
  const cases = [
    [join(folder, "empty.gguf"), "invalid-model", /is empty/],
    [join(folder, "lfs.gguf"), "invalid-model", /git lfs pull/],
    [join(folder, SHARD), "invalid-model", /checkpoint's folder/],
    [folder, "model-not-found", /a b.gguf/],
    ["models/absent.gguf", "model-not-found", /no model at "models\/absent.gguf"/],
    ["", "model-not-found", /no model/],
    [42, "invalid-option", /string, a URL or a Blob/],
  ];
  for (const [source, code, message] of cases) await assert.rejects(bytesOf(source), { code, message });
});

function fetchInProcess(source, options) {
  const script = `const { modelPath } = await import(process.argv[1]);
    await modelPath(process.argv[2], JSON.parse(process.argv[3]));`;
  const module = new URL("../../dist/node/models/path.js", import.meta.url).href;
  const args = ["--input-type=module", "-e", script, module, source, JSON.stringify(options)];
  return spawn(process.execPath, args, { stdio: "inherit" });
}

test("three processes that want one model download it once", async (t) => {
  const { hub, gives, options } = await setUp(t);
  const exits = [1, 2, 3].map(() => once(fetchInProcess("acme/gguf", options), "exit"));
  assert.deepEqual(
    (await Promise.all(exits)).map(([code]) => code),
    [0, 0, 0],
  );
  await gives("acme/gguf", q8);
  assert.deepEqual(hub.startsOf("m-Q8_0.gguf"), [0]);
});

test("a process waits for another's download, and takes it over when that one is killed", async (t) => {
  const real = readFileSync(await testModel());
  const { hub, gives, options } = await setUp(t, { "acme/real": { "real.gguf": real } });
  hub.fault = () => ({ stallAt: 100_000_000 });
  const child = fetchInProcess("acme/real", options);
  t.after(() => child.kill("SIGKILL"));
  while (!(await listModels(options))[0]?.size) await setTimeout(50);
  await assert.rejects(clearModels(options), { code: "busy", message: /acme\/real/ });
  hub.fault = () => {};
  await gives("acme/real", real, { onProgress: ({ phase }) => phase === "wait" && child.kill("SIGKILL") });
  assert.ok(hub.startsOf("real.gguf").at(-1) >= 64 * 2 ** 20);
});
