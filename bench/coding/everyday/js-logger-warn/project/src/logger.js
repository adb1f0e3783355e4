const LEVELS = ["debug", "info", "error"];

export function createLogger({ level = "debug", write = console.log } = {}) {
  function log(name, message) {
    if (LEVELS.indexOf(name) >= LEVELS.indexOf(level)) {
      write(`[${name.toUpperCase()}] ${message}`);
    }
  }

  return {
    debug: (message) => log("debug", message),
    info: (message) => log("info", message),
    error: (message) => log("error", message),
  };
}
