import { mimeType } from "./mime.js";

export function headersFor(path, size) {
  const type = mimeType(path);
  return {
    "content-type": type,
    "content-length": String(size),
    "cache-control": type === "text/html" ? "no-cache" : "max-age=3600",
  };
}
