#include "replying/language.h"

#include <algorithm>

#include "base/text.h"
#include "language/words.h"
#include "replying/tables.h"

namespace pipit::replying {
namespace {

constexpr size_t kMostWordsRead = 40;
/// How much a message counts beside the next one.
constexpr float kFading = 0.4F;
/// Two of these show nothing yet.
constexpr float kWeakSign = 0.4F;

const std::vector<Language>& languages() {
  static const std::vector<Language> all = [] {
    std::vector<Language> read;
    read.reserve(language_tables().size());
    for (const std::string_view table : language_tables()) read.push_back({*parse_json(table)});
    return read;
  }();
  return all;
}

bool has_letter_of(const Language& language, std::string_view word) {
  const std::string& script = text_of(language.table, "script");
  size_t place = 0;
  const char32_t first = script.empty() ? 1 : next_character(script, place);
  const char32_t last = script.empty() ? 0 : next_character(script, place);
  for (size_t begin = 0, end = 0; begin < word.size(); begin = end) {
    const char32_t letter = next_character(word, end);
    if (letter >= first && letter <= last) return true;
    if (text_of(language.table, "letters").contains(word.substr(begin, end - begin))) return true;
  }
  return false;
}

float count_signs(const Language& language, const Words& words) {
  float signs = 0;
  for (const Word& word : words) {
    const bool is_sign = language.lists("words", word.text) || has_letter_of(language, word.text);
    // A name is spelt the same in any language, and may hold a linking word, as "Los Angeles" does.
    const bool may_be_name = word.shape == Shape::capitalised && &word != &words.front();
    if (is_sign || language.lists("linking", word.text)) signs += is_sign && !may_be_name ? 1 : kWeakSign;
  }
  return signs;
}

}  // namespace

bool Language::lists(std::string_view list, std::string_view word) const {
  const std::string& words = text_of(table, list);
  for (size_t at = words.find(word); at != std::string::npos; at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

const Language& language_named(std::string_view tag) {
  const auto found = std::ranges::find(languages(), primary_subtag(tag), &Language::code);
  return found == languages().end() ? languages().front() : *found;
}

const Language& language_of(const std::vector<std::string_view>& messages) {
  std::vector<float> signs(languages().size());
  float weight = 1;
  for (const std::string_view message : messages) {
    constexpr size_t kMostBytesRead = 400;
    const Words words = split_words(head(message, kMostBytesRead), kMostWordsRead);
    std::vector<float> own;
    own.reserve(signs.size());
    for (const Language& language : languages()) own.push_back(count_signs(language, words));
    const float most = std::ranges::max(own);
    if (most < 1) continue;
    // A long message must not outweigh a later one that is plainly in another language.
    const float scale = weight / std::max(2.0F, most);
    for (size_t i = 0; i < signs.size(); ++i) signs[i] += own[i] * scale;
    weight *= kFading;
  }
  return languages()[std::ranges::max_element(signs) - signs.begin()];
}

}  // namespace pipit::replying
