#pragma once

#include "coding/agent/steering.h"

namespace pipit::coding {

/// What is left of the definitions that a task names and that its change took out.
struct Leftovers {
  /// The files whose code uses one, or may.
  Names users;
  /// All that have the name of one.
  Names holders;
};

/// `before` has the files as they were, and `written` are those that have changed. It fails if a file that may
/// use one cannot be followed.
Task<Result<Leftovers>> leftovers_of_removal(Steering& steering, const Focus& before, const Names& written);

}  // namespace pipit::coding
