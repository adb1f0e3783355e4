#pragma once

#include <string>
#include <vector>

#include "coding/edit.h"
#include "coding/project.h"
#include "coding/syntax/renaming.h"

namespace pipit::coding {

struct RenamePlan {
  std::vector<Rewrite> rewrites;
  /// Files that will still have the word: in data, prose or strings, or as the name of something else.
  std::vector<std::string> mentions;
};

/// What renaming one symbol of Python, JavaScript or TypeScript takes. Where the code does not show what a name refers
/// to, it fails with a question for the user.
Task<Result<RenamePlan>> plan_rename(Project& project, Renaming renaming);

}  // namespace pipit::coding
