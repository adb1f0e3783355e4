#pragma once

#include "schema/schema.h"

// ECMAScript regular expressions, matched without backtracking: the time is at most the pattern's size times the
// text's. RE2 would do that too, but has no lookahead, which zod's patterns for common formats use. The host's
// `PatternEngine` is asked only whether a pattern is well formed, with an empty text, and whether a character is in a
// class.
namespace pipit {

/// What the pattern should have been, or nothing when it can be matched.
std::string pattern_expectation(const std::string& pattern);

/// As `match_pattern`, and adds the work done to `steps`. Both give nothing when that would be too much.
std::optional<bool> match_pattern(const std::string& pattern, const std::string& text, size_t& steps);

}  // namespace pipit
