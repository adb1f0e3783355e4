#include "base/machine.h"

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <map>

#include "base/boundary.h"
#include "programs.h"

namespace pipit {
namespace {

std::map<std::string, Program>& registered() {
  static std::map<std::string, Program> by_name;
  return by_name;
}

/// `WasmMachine` in bindings/machine.ts. A typed array arrives beside the JSON, as a string of its bytes.
class BoundMachine {
 public:
  std::string start(const std::string& program, const std::string& input, std::string bytes) {
    return guarded(
        [&] { return sent(machine_.start(registered().at(program), with(decode(input), std::move(bytes)))); });
  }

  std::string resume(const std::string& outcome_text, std::string bytes) {
    return guarded([&] {
      Json outcome = decode(outcome_text);
      return sent(machine_.resume({with(std::move(outcome["value"]), std::move(bytes)), member(outcome, "error")}));
    });
  }

  std::string stream(const std::string& text) {
    return guarded([&] { return machine_.stream(text); });
  }

  /// The `bytes` of the last effect's input, or undefined. The view is good until the next call.
  emscripten::val bytes() const {
    if (!bytes_.is_binary()) return emscripten::val::undefined();
    return emscripten::val(emscripten::typed_memory_view(bytes_.get_binary().size(), bytes_.get_binary().data()));
  }

 private:
  static Json with(Json value, std::string bytes) {
    if (!bytes.empty()) value["bytes"] = std::move(bytes);
    return value;
  }

  Json sent(Json effect) {
    Json& input = effect["input"];
    bytes_ = member(input, "bytes").is_binary() ? std::exchange(input["bytes"], nullptr) : Json();
    return effect;
  }

  Machine machine_;
  Json bytes_;
};

}  // namespace

void register_program(std::string_view name, Program program) { registered()[std::string(name)] = program; }

EMSCRIPTEN_BINDINGS(machine) {
  emscripten::class_<BoundMachine>("Machine")
      .constructor<>()
      .function("start", &BoundMachine::start)
      .function("resume", &BoundMachine::resume)
      .function("stream", &BoundMachine::stream)
      .function("bytes", &BoundMachine::bytes);
}

}  // namespace pipit
