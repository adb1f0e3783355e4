#include "language/likeness.h"

#include <algorithm>

#include "base/text.h"

namespace pipit {
namespace {

constexpr float kLongerForm = 0.9F;
constexpr float kTypo = 0.7F;
constexpr float kOtherEnding = 0.6F;
constexpr float kInCompound = 0.5F;

size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation_byte);
}

bool is_mark(const Word& word) { return word.shape == Shape::mark; }

/// Whether the two, which differ at their starts, are one insertion, change or swap apart.
bool is_one_slip(std::string_view longer, std::string_view shorter) {
  size_t first = 0;
  size_t other_first = 0;
  next_character(longer, first);
  if (longer.substr(first) == shorter) return true;
  if (shorter.empty()) return false;
  next_character(shorter, other_first);
  if (longer.substr(first) == shorter.substr(other_first)) return true;
  const size_t both = first + other_first;
  return both <= shorter.size() && longer.size() == shorter.size() && longer.substr(both) == shorter.substr(both) &&
         longer.substr(first, other_first) == shorter.substr(0, other_first) &&
         longer.substr(0, first) == shorter.substr(other_first, first);
}

}  // namespace

Words plain_words(std::string_view text) {
  Words words = split_words(text);
  std::erase_if(words, is_mark);
  return words;
}

float likeness(std::string_view a, std::string_view b) {
  if (a == b) return 1;
  if (a.size() < b.size()) std::swap(a, b);
  if (b.size() < 3 || is_digit(a[0]) || is_digit(b[0])) return 0;
  const size_t shared = head(b, std::ranges::mismatch(a, b).in2 - b.begin()).size();
  if (shared == 0) return b.size() >= 5 && a.size() >= b.size() + 3 && a.ends_with(b) ? kInCompound : 0;

  const size_t stem = count_characters(b.substr(0, shared));
  const size_t ending = count_characters(a.substr(shared));
  const size_t other_ending = count_characters(b.substr(shared));
  if (other_ending == 0 && stem >= 3 && ending <= std::min<size_t>(stem - 1, 3)) return kLongerForm;
  if (stem + ending >= 4 && is_one_slip(a.substr(shared), b.substr(shared))) return kTypo;
  if (stem >= 4 && ending <= 3 && other_ending <= 2) return kOtherEnding;
  return other_ending <= 1 && stem >= 4 ? kInCompound : 0;
}

float best_likeness(std::string_view word, std::span<const Word> words) {
  float best = 0;
  for (const Word& other : words) best = std::max(best, likeness(word, other.text));
  return best;
}

float share_among(std::span<const Word> words, std::span<const Word> others) {
  float sum = 0;
  float count = 0;
  for (const Word& word : words) {
    if (is_mark(word)) continue;
    sum += best_likeness(word.text, others);
    ++count;
  }
  return count > 0 ? sum / count : 0;
}

std::optional<Span> find_phrase(std::span<const Word> words, std::string_view phrase) {
  const Words wanted = plain_words(phrase);
  for (size_t first = words.size(); !wanted.empty() && first-- > 0;) {
    if (words[first].text != wanted[0].text) continue;
    size_t found = 0;
    for (const Word& word : words.subspan(first)) {
      if (is_mark(word)) continue;
      if (word.text != wanted[found].text) break;
      if (++found == wanted.size()) return Span{words[first].begin, word.end};
    }
  }
  return std::nullopt;
}

}  // namespace pipit
