#pragma once

#include <span>
#include <string>

#include "coding/agent/steering.h"
#include "coding/sites.h"

namespace pipit::coding {

struct RewriteRequest {
  /// A file of the focus, or one to create.
  std::string path;
  /// A digest of failing tests, if there are any.
  std::string failure;
  /// The first round is greedy, and later ones sample.
  int round = 0;
  /// The function to change or add, if the request is for one.
  const Site* site = nullptr;
  /// The functions that the task has changed so far, which the model is shown.
  Names changed;
};

// Each gives new texts for a whole file.

/// Shows the model a file and what bears on it, and merges its reply in.
Task<Texts> rewritten(Steering& steering, const Focus& focus, RewriteRequest request);
/// Has the model write only the new definition. Asked for a whole file, it copies with more care than it writes.
Task<Texts> with_addition(Steering& steering, const Focus& focus, RewriteRequest request, Addition addition);

/// A way to make the change that a task asks for. It gives nothing when it does not apply.
using Rewriter = Task<Texts> (*)(Steering& steering, const Focus& focus, RewriteRequest request);

/// The narrowest first.
std::span<const Rewriter> rewriters();

}  // namespace pipit::coding
