#include "base/machine.h"

#include "base/error.h"

namespace pipit {
namespace {

Json ending(Task<Json>& task) try {
  return Object().set("type", "done").set("input", task.await_resume());
} catch (const Error& error) {
  return Object().set("type", "failed").set("input", Object().set("code", error.code()).set("message", error.what()));
}

}  // namespace

Json Machine::start(Program program, Json input) {
  task_.emplace(program(host_, std::move(input)));
  task_->start();
  return next_effect();
}

Json Machine::resume(Outcome outcome) {
  if (!host_.waiting_) fail("internal", "This run is not waiting for an outcome.");
  host_.outcome_ = std::move(outcome);
  std::exchange(host_.waiting_, {}).resume();
  return next_effect();
}

Json Machine::stream(std::string_view text) {
  const bool more = !host_.on_text || host_.on_text(text);
  return Object().set("more", more).set("events", std::move(host_.events_));
}

Json Machine::next_effect() {
  Json effect = task_->done() ? ending(*task_) : std::move(host_.effect_);
  effect["events"] = std::move(host_.events_);
  return effect;
}

}  // namespace pipit
