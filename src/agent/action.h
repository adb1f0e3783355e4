#pragma once

#include "base/host.h"

namespace pipit {

/// The program behind `Agent.run`: one request, on an app's own tools.
Task<Json> run_action(Host& host, Json input);

}  // namespace pipit
