#pragma once

#include <map>
#include <string>
#include <vector>

#include "coding/code_index.h"
#include "coding/syntax/structure.h"
#include "coding/words.h"

namespace pipit::coding {

/// What is known about where a task's work lies.
struct Clues {
  std::string task;
  /// A digest of the first failure to cure, and the names of all such tests.
  std::string failure;
  std::vector<std::string> failing;
  std::vector<Passage> hits;
  /// The files that the failing test runs, if that is known.
  Names covered;
};

struct SourceFile {
  std::string path;
  std::string text;
  /// The likeliest first.
  std::vector<Part> parts;
  double score = 0;
  std::string imports;
  /// Null for a file that has no grammar, or is very long. Its parts are then stretches of lines.
  std::shared_ptr<const SyntaxTree> tree;

  /// The part that holds a line, or null.
  const Part* part_at(size_t line) const;
  /// The text with `code` in place of some lines.
  std::string spliced(Chunk place, std::string_view code) const;
};

/// Whether a file no longer parses. `old` is null for a new one.
bool breaks_syntax(const SourceFile* old, const SourceFile& now);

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
  /// The same, or else an empty file.
  SourceFile file_at(const std::string& path) const { return find(path) != nullptr ? *find(path) : SourceFile{path}; }
  std::string text_at(std::string_view path) const { return find(path) != nullptr ? find(path)->text : ""; }
};

/// A score that takes a name or a traceback, and that shared words alone seldom reach.
inline constexpr double kStrongScore = 15;

/// Sorts by score, keeping the order of equals. Lists here are short, and this is far smaller than std::stable_sort.
template <typename Item>
void rank(std::vector<Item>& items) {
  std::multimap<double, size_t> order;
  for (size_t i = 0; i < items.size(); ++i) order.emplace(-items[i].score, i);
  std::vector<Item> ranked;
  for (const auto& [score, index] : order) ranked.push_back(std::move(items[index]));
  items = std::move(ranked);
}

/// A plain text with its structure, in the file's order and with no scores.
Task<SourceFile> read_source(Host& host, std::string path, std::string text);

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
