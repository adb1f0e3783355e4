#pragma once

#include <optional>

#include "base/host.h"

namespace pipit {

/// A job that needs the host: a run, a rollback, indexing a project. The host outlives the task.
using Program = Task<Json> (*)(Host& host, Json input);

/// Steps a program. Each call returns one effect as `{"type", "input", "events"}`. The last has the type "done" and
/// the program's result as its input, or the type "failed" and `{"code", "message"}`.
class Machine {
 public:
  Machine() = default;
  Machine(const Machine&) = delete;

  Json start(Program program, Json input);
  Json resume(Outcome outcome);
  /// Passes on a piece of the reply being generated. Returns `{"more", "events"}`.
  Json stream(std::string_view text);

 private:
  Json next_effect();

  Host host_;
  std::optional<Task<Json>> task_;
};

}  // namespace pipit
