import { PipitDiff } from "./chat/diff.js";
import { PipitChat } from "./chat/element.js";

export type { ChatEvents, ChatSettings, Suggestion } from "./chat/element.js";
export type { Labels } from "./chat/labels/index.js";
export type { AgentLoader, AgentSource } from "./chat/loading.js";
export type { ChatProps } from "./chat/react.js";
export type { Turn } from "./chat/turn.js";
export { pageTests } from "./sandbox/index.js";
export type { PageTestsOptions } from "./sandbox/options.js";
export { folderWorkspace } from "./workspace/folder.js";
export type { PageWorkspaceOptions } from "./workspace/handles.js";
export { listOpfsWorkspaces, opfsWorkspace, removeOpfsWorkspace } from "./workspace/opfs.js";
export { PipitChat, PipitDiff };

declare global {
  interface HTMLElementTagNameMap {
    "pipit-chat": PipitChat;
    "pipit-diff": PipitDiff;
  }
}

// A server has no document, and a page may load the package twice.
if (typeof document !== "undefined" && !customElements.get("pipit-chat")) {
  customElements.define("pipit-diff", PipitDiff);
  customElements.define("pipit-chat", PipitChat);
}
