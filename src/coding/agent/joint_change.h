#pragma once

#include "coding/agent/steering.h"

namespace pipit::coding {

// Rewrites of several files, of which some are worse than none. Each gives the reason if they cannot all be made.

/// Finds whatever would stop them midway. `other_steps` are taken beside one for each file.
Task<std::optional<Ending>> obstacle_to(Steering& steering, const std::vector<Rewrite>& rewrites, int other_steps = 0);
/// Makes them, on trial.
Task<std::optional<Ending>> change_all(Steering& steering, const std::vector<Rewrite>& rewrites);

}  // namespace pipit::coding
