#pragma once

#include <functional>

#include "coding/agent/steering.h"

namespace pipit::coding {

struct RepairScope {
  std::function<bool(const std::string& path)> may_change;
  /// The failures came with a change that the task asked for, which is to be completed and not undone.
  bool follows_change = false;
};

/// Searches for changes that cure the failures which a verdict blames, and makes them. It tries the likeliest candidate
/// next, or puts the most promising strategy to a suspect, until the run's tries are used up. Returns the verdict on
/// the files as it leaves them.
Task<Verdict> repair(Steering& steering, Verdict verdict, RepairScope scope);

}  // namespace pipit::coding
