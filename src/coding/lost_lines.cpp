#include "coding/lost_lines.h"

#include <algorithm>

#include "base/text.h"
#include "coding/line_diff.h"
#include "coding/near_miss.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

/// A line that differs by more is another line, and no correction of this one.
constexpr double kMaxCorrection = 0.5;

Lines written_lines(std::string_view text) {
  Lines lines = lines_of(text);
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
  return lines;
}

/// Whether the line has a name of the task's that most of the other lines lack.
bool is_singled_out(std::string_view line, const Lines& lines, const Names& named) {
  return std::ranges::any_of(names_in(line), [&](std::string_view name) {
    if (name.size() < 2 || !named.contains(to_lower(name))) return false;
    const auto holders = std::ranges::count_if(lines, [&](std::string_view other) { return has_name(other, name); });
    return holders == 1 || static_cast<size_t>(holders) * 2 < lines.size();
  });
}

}  // namespace

bool stops_early(std::string_view text, std::string_view rewritten) {
  const Lines before = written_lines(text);
  const Lines after = written_lines(rewritten);
  const std::vector<Hunk> hunks = diff_lines(before, after);
  if (hunks.empty() || hunks.back().old_end < before.size()) return false;
  const Hunk& last = hunks.back();
  // It may also stop inside a line.
  const bool ends_midway = last.new_start + 1 == last.new_end && last.old_start + 1 < last.old_end &&
                           before[last.old_start].starts_with(after[last.new_start]);
  return last.new_start == last.new_end || ends_midway;
}

bool loses_lines(std::string_view text, std::string_view rewritten, std::string_view task, bool may_remove) {
  const Lines before = written_lines(text);
  const Lines after = written_lines(rewritten);
  const Names named = name_set(to_lower(task));
  for (const Hunk& hunk : diff_lines(before, after)) {
    const bool shrinks = hunk.new_end - hunk.new_start < hunk.old_end - hunk.old_start;
    // Lines that the reply went on from were replaced. At the end, it may have stopped instead.
    if (!shrinks && hunk.old_end < before.size()) continue;
    if (shrinks && !may_remove) return true;
    size_t next = hunk.new_start;
    std::string_view heading;
    for (size_t i = hunk.old_start; i < hunk.old_end; ++i) {
      const std::string_view line = before[i];
      const bool is_under_heading = !heading.empty() && (indentation(line).size() > indentation(heading).size() ||
                                                         (starts_with_any(heading, "#|[") && line[0] != heading[0]));
      if (is_under_heading) continue;
      heading = is_singled_out(line, before, named) ? line : "";
      if (!heading.empty()) continue;
      while (next < hunk.new_end && distance_between(line, after[next]) > kMaxCorrection) ++next;
      if (next++ >= hunk.new_end) return true;
    }
  }
  return false;
}

}  // namespace pipit::coding
