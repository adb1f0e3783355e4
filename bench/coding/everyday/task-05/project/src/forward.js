// Re-emits the given events of one emitter on another.
function forward(source, target, events) {
  for (const event of events) {
    source.on(event, (...args) => target.emit(event, ...args));
  }
}

module.exports = { forward };
