#pragma once

#include <string>

#include "agent/coding/steering.h"

namespace pipit::coding {

struct RewriteRequest {
  /// A file of the focus, or one to create.
  std::string path;
  /// What is wrong now: a digest of failing tests, or a syntax error.
  std::string failure;
  /// How often this file was tried before. The first try is greedy, and later ones sample.
  int tries = 0;
};

/// Shows the model a file and what bears on it, and returns the file's new text: its old one, if the reply is no use.
Task<std::string> rewrite(Steering& steering, const Focus& focus, RewriteRequest request);

/// Whether `rewrite_part` can take this part: it is a definition, and not too long.
bool can_rewrite_alone(const Steering& steering, const Part& part);

/// The same for one definition that may be behind a wrong result. A small model tends to copy a bug that it is shown,
/// so every other try hides the body of a short function, and asks for it afresh.
Task<std::string> rewrite_part(Steering& steering, const Focus& focus, const Part& part, RewriteRequest request);

}  // namespace pipit::coding
