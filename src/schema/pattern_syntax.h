#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace pipit {

/// A part of an ECMAScript regular expression.
struct PatternNode {
  /// A `set` is whatever else matches one character: a class, an escape or the dot.
  enum class Kind { character, set, start, end, word_edge, sequence, choice, repeat, ahead, behind };
  static constexpr size_t kUnbounded = SIZE_MAX;

  Kind kind;
  std::vector<PatternNode> parts = {};
  char32_t character = 0;
  /// A set as it is written.
  std::string source = {};
  bool is_negated = false;
  size_t least = 0;
  size_t most = 0;
};

/// Fails on what no automaton can match, and says what that is. It leaves most malformed patterns to the host.
Result<PatternNode> parse_pattern(std::string_view pattern);

}  // namespace pipit
