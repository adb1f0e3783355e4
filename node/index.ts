export { type NodeWorkspaceOptions, nodeWorkspace } from "./workspace/index.js";
