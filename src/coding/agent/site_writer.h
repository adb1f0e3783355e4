#pragma once

#include "coding/agent/steering.h"
#include "coding/sites.h"

namespace pipit::coding {

struct ChangeSetting {
  Focus focus;
  /// What the tests said before the change.
  const Verdict& start;
  MayChange may_change;
};

/// Writes each site in turn, and then the callers that have to follow. Returns the files that were written, and leaves
/// the clauses that came to nothing in `steering.passed_over`.
Task<Names> write_sites(Steering& steering, std::vector<Site> sites, ChangeSetting setting);

/// Whether fewer tests pass than at the start.
bool is_worse(const Verdict& now, const Verdict& start);

}  // namespace pipit::coding
