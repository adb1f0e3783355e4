#pragma once

#include "base/host.h"

namespace pipit {

/// One reply for a loop that someone else runs, such as the AI SDK's. It runs no tool.
///
/// The input is that of `run_action`, with `calls` (those made so far for this request, as in a session's turn),
/// `mustCall`, `stop`, `seed`, and `output` (a JSON Schema that an answer must have the shape of).
/// Returns a `StepResult`.
Task<Json> run_one_step(Host& host, Json input);

}  // namespace pipit
