#include "deciding/quotations.h"

#include <algorithm>

namespace pipit::deciding {
namespace {

struct Pair {
  std::string_view opening;
  std::string_view closing;
};
constexpr Pair kPairs[] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"„", "“"}, {"«", "»"}, {"「", "」"}, {"《", "》"}};

}  // namespace

std::vector<Span> find_quotations(const Words& words) {
  // An apostrophe or an inch mark follows its word with no space, and one that starts a word closes nothing.
  const auto joins_word = [&](size_t mark, size_t other) {
    if (words[mark].text != "'" || other >= words.size() || words[other].shape == Shape::mark) return false;
    return words[std::min(mark, other)].end == words[std::max(mark, other)].begin;
  };
  std::vector<Span> quotations;
  for (size_t first = 0; first < words.size(); ++first) {
    const auto* pair = std::ranges::find(kPairs, words[first].text, &Pair::opening);
    if (pair == std::end(kPairs) || joins_word(first, first - 1)) continue;
    size_t last = first + 1;
    while (last < words.size() && (words[last].text != pair->closing || joins_word(last, last + 1))) ++last;
    if (last == words.size()) continue;
    if (last > first + 1) quotations.push_back({words[first + 1].begin, words[last - 1].end});
    first = last;
  }
  return quotations;
}

}  // namespace pipit::deciding
