#include "coding/line_diff.h"

#include <algorithm>
#include <span>

namespace pipit::coding {
namespace {

using Span = std::span<const std::string_view>;

constexpr int kMaxEdits = 2000;

/// Myers' algorithm. Row `d` holds how far into the old lines `d` edits reach, on the diagonals -d, -d + 2, ..., d.
using Reach = std::vector<std::vector<int>>;

bool comes_by_insertion(const std::vector<int>& earlier, size_t i) {
  return i == 0 || (i < earlier.size() && earlier[i - 1] < earlier[i]);
}

/// The last row ends at the diagonal that reached the end of both lists. Empty when it would take too many rows.
Reach search(Span before, Span after) {
  const int old_size = static_cast<int>(before.size());
  const int new_size = static_cast<int>(after.size());
  Reach reach;
  for (int d = 0; d <= kMaxEdits; ++d) {
    reach.emplace_back();
    for (int i = 0; i <= d; ++i) {
      int x = d == 0 ? 0 : comes_by_insertion(reach[d - 1], i) ? reach[d - 1][i] : reach[d - 1][i - 1] + 1;
      int y = x - (2 * i - d);
      for (; x < old_size && y < new_size && before[x] == after[y]; ++y) ++x;
      reach[d].push_back(x);
      if (x >= old_size && y >= new_size) return reach;
    }
  }
  return {};
}

std::vector<Hunk> trace_back(const Reach& reach, size_t offset) {
  std::vector<Hunk> hunks;
  size_t i = reach.back().size() - 1;
  for (size_t d = reach.size() - 1; d-- > 0;) {
    const size_t inserted = comes_by_insertion(reach[d], i) ? 1 : 0;
    i -= 1 - inserted;
    const size_t x = offset + reach[d][i];
    const size_t y = x + d - 2 * i;
    if (hunks.empty() || hunks.back().old_start != x + 1 - inserted)
      hunks.push_back({x, x + 1 - inserted, y, y + inserted});
    hunks.back().old_start = x;
    hunks.back().new_start = y;
  }
  std::ranges::reverse(hunks);
  return hunks;
}

Lines lines_with_ends(std::string_view bytes) {
  Lines lines;
  while (!bytes.empty()) {
    lines.push_back(bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1));
    bytes.remove_prefix(lines.back().size());
  }
  return lines;
}

struct Replacement {
  size_t start;
  size_t end;
  Lines lines;

  bool operator==(const Replacement&) const = default;
};

void add_replacements(const Lines& base, std::string_view changed, std::vector<Replacement>& all) {
  const Lines lines = lines_with_ends(changed);
  for (const Hunk& hunk : diff_lines(base, lines)) {
    all.push_back({hunk.old_start, hunk.old_end, Lines(lines.data() + hunk.new_start, lines.data() + hunk.new_end)});
  }
}

}  // namespace

std::vector<Hunk> diff_lines(const Lines& before, const Lines& after) {
  const size_t most = std::min(before.size(), after.size());
  size_t start = 0;
  size_t end = 0;
  while (start < most && before[start] == after[start]) ++start;
  while (start + end < most && before[before.size() - 1 - end] == after[after.size() - 1 - end]) ++end;
  const Reach reach = search(Span(before).subspan(start, before.size() - start - end),
                             Span(after).subspan(start, after.size() - start - end));
  if (reach.empty()) return {{start, before.size() - end, start, after.size() - end}};
  return trace_back(reach, start);
}

std::optional<std::string> merge_changes(std::string_view base, std::string_view ours, std::string_view theirs) {
  const Lines lines = lines_with_ends(base);
  std::vector<Replacement> changes;
  add_replacements(lines, ours, changes);
  add_replacements(lines, theirs, changes);
  std::ranges::sort(changes, {}, [](const Replacement& change) { return std::pair(change.start, change.end); });
  changes.erase(std::unique(changes.begin(), changes.end()), changes.end());

  Lines merged;
  size_t copied = 0;
  for (size_t i = 0; i < changes.size(); ++i) {
    const Replacement& change = changes[i];
    // Of two insertions at one place, nothing says which comes first.
    if (change.start < copied || (i > 0 && changes[i - 1].start == change.end)) return std::nullopt;
    merged.insert(merged.end(), lines.data() + copied, lines.data() + change.start);
    merged.insert(merged.end(), change.lines.begin(), change.lines.end());
    copied = change.end;
  }
  merged.insert(merged.end(), lines.data() + copied, lines.data() + lines.size());
  std::string bytes;
  for (const std::string_view line : merged) {
    if (!bytes.empty() && !bytes.ends_with('\n')) return std::nullopt;
    bytes += line;
  }
  return bytes;
}

}  // namespace pipit::coding
