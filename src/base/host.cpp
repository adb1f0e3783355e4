#include "base/host.h"

#include "base/error.h"

namespace pipit {

Json Outcome::take() {
  if (failed()) fail(code(), message());
  return std::move(value);
}

void Host::ask(std::string_view type, Json input) {
  effect_ = Object().set("type", type).set("input", std::move(input)).take();
}

Outcome Host::take_outcome(bool must_succeed) {
  if (must_succeed && outcome_.failed()) fail(outcome_.code(), outcome_.message());
  return std::move(outcome_);
}

void Host::emit(Json event) { events_.push_back(std::move(event)); }

}  // namespace pipit
