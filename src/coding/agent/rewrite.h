#pragma once

#include <string>

#include "coding/agent/steering.h"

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

}  // namespace pipit::coding
