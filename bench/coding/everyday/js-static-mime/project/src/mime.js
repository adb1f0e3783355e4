import { extname } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".txt": "text/plain",
  ".png": "image/png",
};

export function mimeType(path) {
  return TYPES[extname(path).toLowerCase()] ?? "text/plain";
}
