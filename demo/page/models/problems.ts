// The runtime's messages tell a programmer which option to change. These tell a visitor what to do on this page.
import { type ErrorCode, PipitError } from "pipit-agent";
import { messageOf } from "../shell/view.js";
import type { Choice } from "./slot.js";

type Wording = Partial<Record<ErrorCode, string>>;

const TOO_LARGE = "It is too large for this browser. Choose a smaller model.";
const BROKE_OFF = "The server stopped answering. Try again.";
const SITE_BROKEN = "Some of this site's files are missing or out of date. Reload the page.";

const USUAL: Wording = {
  "download-failed": "The download did not finish. Check your connection. Trying again goes on from where it stopped.",
  "model-not-found": "No public model was found there. Check the name or the address.",
  "invalid-model": "It is damaged, or is not a GGUF model that this page can run.",
  "out-of-memory": TOO_LARGE,
  "engine-crashed": "The model stopped unexpectedly. Try again.",
  "context-overflow": "That is more text than this model can read at once.",
  "storage-full": "The browser has no room left. Free some space, or clear the downloads under the model's button.",
  "storage-failed": "The browser would not store the files, as happens in some private windows.",
  "wasm-load-failed": "A part of this page did not load. Check your connection, and try again.",
  "pack-missing": SITE_BROKEN,
  "pack-stale": SITE_BROKEN,
  "pack-damaged": SITE_BROKEN,
  busy: "Another tab is using these files. Let it finish, or close it.",
  "connection-failed":
    "Nothing answered at that address. Check that the server is running, and accepts requests from this site (CORS).",
  unauthorized:
    "The server refused the key. A key is not kept after a reload, so enter it again under the model's button.",
  "rate-limited": "The server is busy, or your quota is used up. Wait a little.",
  timeout: BROKE_OFF,
  "stream-cut": BROKE_OFF,
};

/** While a choice is being loaded, these codes are about that choice. */
const LOADING: Record<Choice["kind"], Wording> = {
  hub: { limit: TOO_LARGE, "invalid-option": USUAL["model-not-found"] },
  file: { limit: TOO_LARGE },
  endpoint: {
    "model-not-found":
      "The server has no such model, or no API at that address. Check both. An address often ends in /v1.",
    "model-failed":
      "The server did not reply as a model does. Check the model's name and the address, which often ends in /v1.",
    "invalid-option": "The address or the key has something in it that cannot be sent. Copy it again.",
  },
};

export function problemOf(error: unknown, loading?: Choice): string {
  if (!(error instanceof PipitError)) return messageOf(error);
  return (loading && LOADING[loading.kind][error.code]) ?? USUAL[error.code] ?? error.message;
}

/** For `<pipit-chat>`, so that a failure during an answer is worded in the same way. */
export const CHAT_LABELS = { cause: (error: unknown) => problemOf(error) };
