#pragma once

#include "agent/ask.h"
#include "agent/setting.h"

namespace pipit {

/// The next step of a request: from memory, from a small model's worksheets, or by asking the model outright.
Task<Decision> decide_action(Model& model, Setting& setting, Question question);

/// The program behind `Agent.run`: one request, on an app's own tools.
Task<Json> run_action(Host& host, Json input);

}  // namespace pipit
