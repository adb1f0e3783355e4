#pragma once

#include <functional>

#include "coding/focus.h"
#include "coding/test_report.h"

namespace pipit::coding {

/// Which lines the tests ran. Each is empty when it is not known.
struct Spectrum {
  /// The first and the last of the failing tests, each run alone, and all tests together.
  Coverage first;
  Coverage last;
  Coverage all;
  /// One test that passes, run alone.
  Coverage passing;
  size_t failures = 0;
};

/// A function that may be behind a failure, a stretch of a long one, or a statement outside any.
struct Suspect {
  const SourceFile* file;
  /// The part of the file that it is, or is inside.
  const Part* part;
  /// Null for a statement.
  const Node* function;
  Chunk lines;
  /// For each of its lines, from 0 for one that the failing test does not run, to 1.
  std::vector<double> suspicion;
  /// 1 for the likeliest suspect.
  double score = 0;
  /// Both of the failing tests that were followed run it, so one change here may cure both.
  bool is_shared = false;

  std::string_view name() const { return function != nullptr ? name_of_function(*function) : part->name; }
  /// That of the line that a node is on, or on which its statement starts. Zero for a node of another function.
  double suspicion_of(const Node& node) const;
};

/// The likeliest first: by the lines that failing tests run and others do not, by the traceback, and by the focus's
/// own scores. They point into `focus`.
std::vector<Suspect> find_suspects(const Focus& focus, const Spectrum& spectrum, std::string_view failure,
                                   const std::function<bool(const std::string&)>& may_change);

}  // namespace pipit::coding
