#pragma once

#include "base/host.h"

namespace pipit {

/// The program behind `Agent.run`: one request, on an app's own tools.
Task<Json> run_action(Host& host, Json input);

/// Words the result of a tool that went on after its run was aborted. The input is that run's, with
/// `late: {tool, description, value, error}`.
Task<Json> word_late_result(Host& host, Json input);

}  // namespace pipit
