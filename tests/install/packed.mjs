// The tarball, and one project that has installed it.
import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";
import { output, projectWith, scratch } from "./project.mjs";

const packing = ["pack", "--json", "--ignore-scripts", "--pack-destination", scratch];
const [{ filename }] = Object.values(JSON.parse(await output(root, "npm", ...packing)));

export const tarball = join(scratch, filename);
export const project = await projectWith(tarball);
export const installed = join(project, "node_modules/pipit-agent");
