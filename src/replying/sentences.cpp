#include "replying/sentences.h"

#include "base/text.h"
#include "language/words.h"

namespace pipit::replying {
namespace {

/// "e.g. this" and "St. Mary" go on.
bool ends_sentence(std::string_view line, const Words& words, size_t place) {
  const std::string_view mark = words[place].of(line);
  if (mark == "。" || mark == "！" || mark == "？") return true;
  if (!std::string_view(".!?").contains(mark) || place == 0) return false;
  const Word& before = words[place - 1];
  const Word& after = words[place + 1];
  const bool is_abbreviation = before.shape == Shape::capitalised && before.text.size() <= 2;
  return after.begin > words[place].end && after.shape != Shape::lower && !is_abbreviation;
}

}  // namespace

std::vector<std::string> sentences_of(std::string_view text) {
  std::vector<std::string> sentences;
  for (const std::string_view line : split(text, '\n')) {
    const Words words = split_words(line);
    size_t begin = 0;
    for (size_t place = 0; place < words.size(); ++place) {
      if (place + 1 < words.size() && !ends_sentence(line, words, place)) continue;
      sentences.emplace_back(trim(line.substr(begin, words[place].end - begin)));
      begin = words[place].end;
    }
  }
  return sentences;
}

}  // namespace pipit::replying
