export { modelPath } from "./models/path.js";
export { type PipitServer, type RunReply, type RunRequest, type ServeOptions, serve } from "./server/index.js";
export { type NodeWorkspaceOptions, nodeWorkspace } from "./workspace/index.js";
