#include "base/machine.h"

#include <emscripten/bind.h>

#include <map>

#include "base/boundary.h"
#include "programs.h"

namespace pipit {
namespace {

std::map<std::string, Program>& registered() {
  static std::map<std::string, Program> by_name;
  return by_name;
}

std::string start(Machine& machine, const std::string& program, const std::string& input) {
  return guarded([&] { return machine.start(registered().at(program), decode(input)); });
}

std::string resume(Machine& machine, const std::string& outcome_text) {
  return guarded([&] {
    Json outcome = decode(outcome_text);
    return machine.resume({std::move(outcome["value"]), member(outcome, "error")});
  });
}

std::string stream(Machine& machine, const std::string& text) {
  return guarded([&] { return machine.stream(text); });
}

}  // namespace

void register_program(std::string_view name, Program program) { registered()[std::string(name)] = program; }

EMSCRIPTEN_BINDINGS(machine) {
  emscripten::class_<Machine>("Machine")
      .constructor<>()
      .function("start", &start)
      .function("resume", &resume)
      .function("stream", &stream);
}

}  // namespace pipit
