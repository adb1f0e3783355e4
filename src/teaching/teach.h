#pragma once

#include "base/host.h"

namespace pipit::teaching {

/// The program behind `pipit teach`: a model writes examples and near misses for each tool, until there are enough
/// that pass or it has had its tries. Each goes out as an `example` event, with a `fault` when it did not pass.
Task<Json> teach(Host& host, Json input);

}  // namespace pipit::teaching
