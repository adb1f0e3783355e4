#pragma once

#include "base/host.h"

namespace pipit::coding {

/// The program that undoes the latest run, merging around what others have changed since. A run that meets a conflict
/// stays in the journal, unless `force` or `skip` is set. Stopped at any point, it can be run again.
/// Returns a `RollbackResult`.
Task<Json> roll_back(Host& host, Json input);

}  // namespace pipit::coding
