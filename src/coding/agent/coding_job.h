#pragma once

#include "base/host.h"

namespace pipit::coding {

/// The program for one run of the coding agent. Its input is made by bindings/coding/run.ts. It returns a
/// `CodingResult` without the steps, which have left as events.
Task<Json> run_coding(Host& host, Json input);

}  // namespace pipit::coding
