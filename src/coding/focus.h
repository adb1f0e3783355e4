#pragma once

#include <string>
#include <vector>

#include "coding/code_index.h"
#include "coding/outline.h"
#include "coding/words.h"

namespace pipit::coding {

/// What is known about where a task's work lies.
struct Clues {
  std::string task;
  /// A digest of the first failure to cure, and the names of all such tests.
  std::string failure;
  std::vector<std::string> failing;
  std::vector<Hit> hits;
};

/// A definition, a method or a loose statement, and how likely the task is to concern it.
struct Part {
  std::string name;
  /// Empty at the top level.
  std::string owner;
  std::string text;
  Chunk lines;
  double score = 0;
};

struct SourceFile {
  std::string path;
  std::string text;
  /// The likeliest first.
  std::vector<Part> parts;
  double score = 0;
};

/// The files that a task most likely concerns.
struct Focus {
  /// The likeliest first.
  std::vector<SourceFile> files;
  /// Every path in the project.
  std::vector<std::string> paths;
  /// The source of the first failing test, and of those that pass.
  std::string tests;
  std::string passing_tests;
  /// The fixtures and helpers that the failing test names.
  std::string setup;

  const SourceFile* find(std::string_view path) const;
};

/// A score that takes a name or a traceback, and that shared words alone seldom reach.
inline constexpr double kStrongScore = 15;

/// Reads a few dozen likely files and ranks their parts: by the task's names and words, by the failures' tracebacks
/// and tests, and by being called from a part that ranks high.
Task<Focus> find_focus(Project& project, Clues clues);

/// A path that a task names, which need not exist.
struct NamedPath {
  std::string path;
  bool exists;
  /// It is named as something to use, as in "from cart.py", and not to change.
  bool is_reference;
};

std::vector<NamedPath> paths_named(std::string_view task, const std::vector<std::string>& existing);

}  // namespace pipit::coding
