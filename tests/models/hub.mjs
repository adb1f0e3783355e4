// A Hub on loopback. Files are at /<owner>/<name>/resolve/<revision>/<path>, and also at /plain/<owner>/<name>/<path>.
import { createHash } from "node:crypto";
import { createServer } from "node:http";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** A file that is only listed, at a size too large to make. */
export const listedAs = (listedSize) => Object.assign(Buffer.alloc(0), { listedSize });

function treeEntry([path, bytes]) {
  const oid = createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  const size = bytes.listedSize ?? bytes.length;
  const lfs = /\.(gguf|safetensors)$/.test(path) ? { oid: sha256(bytes), size } : undefined;
  return { type: "file", path, size, oid, lfs };
}

/** Lists three files a page, with links that name the real Hub's host, as a mirror's do. */
function sendTree(files, url, response) {
  const start = Number(url.searchParams.get("cursor"));
  const entries = Object.entries(files);
  const link = `<https://hub.invalid${url.pathname}?recursive=true&cursor=${start + 3}>; rel="next"`;
  response.writeHead(200, { "content-type": "application/json", ...(start + 3 < entries.length && { link }) });
  response.end(JSON.stringify(entries.slice(start, start + 3).map(treeEntry)));
}

/** `fault` may set `ignoreRange`, `etag`, other `bytes`, and the position to `dropAt` or `stallAt`. */
function sendFile(file, request, response, fault) {
  const { bytes = file, etag = `"${sha256(bytes.subarray(-4096))}"`, dropAt, stallAt } = fault;
  const range = fault.ignoreRange ? null : /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? "");
  const [start, end] = [Number(range?.[1] ?? 0), range?.[2] ? Number(range[2]) + 1 : bytes.length];
  if (start >= bytes.length && range) return response.writeHead(416).end();
  response.writeHead(range ? 206 : 200, {
    "content-length": end - start,
    ...(etag && { etag }),
    ...(range && { "content-range": `bytes ${start}-${end - 1}/${bytes.length}` }),
  });
  const stop = dropAt ?? stallAt ?? end;
  if (stop >= end) return response.end(bytes.subarray(start, end));
  response.write(bytes.subarray(start, stop), () => dropAt && response.socket?.end());
}

/**
 * `repositories` maps "owner/name" to files by path. Set `hub.fault` to a function of the file's path that returns
 * what `sendFile` takes, or a function that answers in its place. `hub.refuse` may answer any request first.
 */
export async function startHub(test, repositories) {
  const hub = { repositories, requests: [], fault: () => undefined };
  const server = createServer((request, response) => {
    const url = new URL(request.url, "http://localhost");
    const path = decodeURIComponent(url.pathname);
    hub.requests.push({ path, range: request.headers.range, authorization: request.headers.authorization });
    response.setHeader("access-control-allow-origin", "*").setHeader("access-control-expose-headers", "link, etag");
    if (hub.refuse?.(request, response)) return;
    const listed = repositories[/^\/api\/models\/(.+)\/tree\//.exec(path)?.[1]];
    if (listed) return sendTree(listed, url, response);
    const [, repository, name] = /^(?:\/plain)?\/([^/]+\/[^/]+)\/(?:resolve\/[^/]+\/)?(.+)$/.exec(path) ?? [];
    const file = repositories[repository]?.[name];
    if (!file) return response.writeHead(404).end();
    const fault = hub.fault(name) || {};
    return typeof fault === "function" ? fault(response) : sendFile(file, request, response, fault);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  test.after(() => {
    server.closeAllConnections();
    server.close();
  });
  return Object.assign(hub, {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The first byte of each request for a file. */
    startsOf: (name) =>
      hub.requests
        .filter(({ path }) => path.endsWith(`/${name}`))
        .map(({ range }) => Number(/\d+/.exec(range)?.[0] ?? 0)),
  });
}

export const htmlPage = (response) => response.writeHead(200, { "content-type": "text/html" }).end("<html>Sign in");
