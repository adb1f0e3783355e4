#pragma once

#include <string>
#include <vector>

namespace pipit::coding {

// Most bugs are one line that is nearly right.

/// The start of a line that says what kind of statement it is, such as "  return " or "  total ".
std::string_view lead_of(std::string_view line);

/// The edits that turn one line into the other, as a share of the longer. Spaces and the style of quotes do not count.
double distance_between(std::string_view line, std::string_view other);

/// `code` with only the first line that `rewritten` changes, if that is a near miss. Otherwise empty.
std::string with_first_correction(std::string_view code, std::string_view rewritten);

/// The code with one operator in place of another that is easily written for it, as `>` is for `>=`. There is a text
/// for each such place, the commonest slips first.
std::vector<std::string> with_swapped_operators(std::string_view code);

}  // namespace pipit::coding
