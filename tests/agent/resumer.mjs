// A process that approves what is pending in a folder's session, and prints how that ended.
import { appendFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Agent } from "pipit-agent";

const path = (name) => join(process.argv[2], name);
const tools = { refund: { execute: ({ amount }) => appendFile(path("refunds"), `${amount}\n`) } };
const session = new Agent({ tools }).session(JSON.parse(await readFile(path("session.json"), "utf8")));
const claim = (id) =>
  writeFile(path(id), "", { flag: "wx" }).then(
    () => true,
    (error) => (error.code === "EEXIST" ? false : Promise.reject(error)),
  );
const ending = await session.resume(session.pending[0].id, { approved: true, claim }).catch((error) => error);
console.log(ending.stop ?? ending.code);
