/** Gives one command to a build of runner.cpp ("stock" or "kernels"), in Node or in a page. */
export async function runRunner(build, model, command, ...words) {
  const { default: start } = await import(`../../build/engine/tools/${build}_runner.js`);
  let printed = "";
  const { FS } = await start({
    arguments: [command, "/model", ...words.map(String)],
    preRun: [(module) => module.FS.writeFile("/model", model, { canOwn: true })],
    print: (line) => (printed += line),
  });
  return { result: JSON.parse(printed), read: (path) => FS.readFile(path) };
}
