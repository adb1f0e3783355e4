#pragma once

#include <string>
#include <vector>

#include "effects/memory_output.h"
#include "memory/propose/ranking.h"

namespace pipit::memory {

struct Proposed {
  effects::ListOf<results::Proposal> tools;
  /// For the examples that have no call.
  results::Likeness none;
};

/// `read` names more tools to read.
Proposed propose(const Query& query, const std::vector<std::string>& read, const Store& store, Catalogue& catalogue);

}  // namespace pipit::memory
