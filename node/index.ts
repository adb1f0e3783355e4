export { modelPath } from "./models/path.js";
export { type NodeWorkspaceOptions, nodeWorkspace } from "./workspace/index.js";
