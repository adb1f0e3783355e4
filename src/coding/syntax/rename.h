#pragma once

#include <string>
#include <vector>

#include "coding/project.h"

namespace pipit::coding {

struct Renaming {
  std::string from;
  std::string to;
  /// The class or module that the name is in, and the file that defines it. Either may be empty.
  std::string owner;
  std::string path;
};

/// Reads an order such as "Rename the method Store.get in store.py to fetch". `paths` are the project's.
Result<Renaming> read_renaming(std::string order, const std::vector<std::string>& paths);

struct RenamePlan {
  struct Rewrite {
    std::string path;
    std::string before;
    std::string after;
  };

  std::vector<Rewrite> rewrites;
  /// Files that will still have the word: in data, prose or strings, or as the name of something else.
  std::vector<std::string> mentions;
};

/// What renaming one symbol of Python, JavaScript or TypeScript takes. Where the code does not show what a name refers
/// to, it fails with a question for the user.
Task<Result<RenamePlan>> plan_rename(Project& project, Renaming renaming);

}  // namespace pipit::coding
