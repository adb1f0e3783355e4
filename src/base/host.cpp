#include "base/host.h"

#include "base/error.h"

namespace pipit {

Json Outcome::take() {
  if (failed()) fail(code(), message());
  return std::move(value);
}

Host::Waiting Host::attempt(std::string_view type, Json input) {
  effect_ = Object().set("type", type).set("input", std::move(input)).take();
  return {{}, *this};
}

Host::Needing Host::perform(std::string_view type, Json input) { return {attempt(type, std::move(input))}; }

void Host::emit(Json event) { events_.push_back(std::move(event)); }

}  // namespace pipit
