#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coding/bytes.h"

namespace pipit::coding {

/// Old lines, and the new ones that take their place. Ends are not included, and either side may be empty.
struct Hunk {
  size_t old_start;
  size_t old_end;
  size_t new_start;
  size_t new_end;
};

/// The fewest changes that turn one list into the other, in order. Past 2,000 changed lines, it is one hunk.
std::vector<Hunk> diff_lines(const Lines& before, const Lines& after);

/// The bytes of `base` with the changes of both `ours` and `theirs`. Nothing when they change the same lines.
std::optional<std::string> merge_changes(std::string_view base, std::string_view ours, std::string_view theirs);

}  // namespace pipit::coding
