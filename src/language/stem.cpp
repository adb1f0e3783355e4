#include "language/stem.h"

#include "base/text.h"

namespace pipit {

std::string stem(std::string_view word) {
  // Five letters of two bytes stand in for the stem in alphabets whose endings we do not know.
  if (!word.empty() && !is_letter(word[0]) && !is_digit(word[0])) return std::string(head(word, 10));
  if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss")) word.remove_suffix(1);
  for (const std::string_view ending : {"ing", "ed", "e"}) {
    if (word.size() < ending.size() + 3 || !word.ends_with(ending)) continue;
    word.remove_suffix(ending.size());
    break;
  }
  return std::string(word);
}

}  // namespace pipit
