#include "agent/small/request.h"

#include <algorithm>

#include "base/text.h"
#include "memory/language/sentence.h"

namespace pipit::small {
namespace {

using memory::Sentence;
using memory::Word;

bool is_among(const Word& word, std::string_view list) { return contains(list, concat({" ", word.text, " "})); }

}  // namespace

bool only_forbids(std::string_view request) {
  const Sentence sentence(request);
  const auto first = std::ranges::find_if(sentence.words, &Word::has_content);
  if (first == sentence.words.end() || !first->is(memory::kForbids)) return false;
  // "Don't worry, just lock it" goes on to ask for something.
  return std::none_of(first, sentence.words.end(),
                      [&](const Word& word) { return word.has_content() && word.clause != first->clause; });
}

bool is_small_talk(std::string_view request, const Tool& tool) {
  constexpr std::string_view kOpeners =
      " hello hi hey howdy greetings bye goodbye thanks thank cheers you you're good nice great cool привет спасибо "
      "你 ";
  constexpr std::string_view kCompany =
      " morning afternoon evening night day today doing going how's up very much lot so job work meet see later 好 ";
  const Sentence sentence(request);
  const std::vector<std::string> name = memory::terms_of(tool.name);
  const auto is_idle = [&](const Word& word) {
    if (std::ranges::count(name, word.term) > 0 && word.has_content()) return false;
    return !word.has_content() || word.is(memory::kAsks) || is_among(word, kOpeners) || is_among(word, kCompany);
  };
  return std::ranges::all_of(sentence.words, is_idle) &&
         std::ranges::any_of(sentence.words, [&](const Word& word) { return is_among(word, kOpeners); });
}

std::vector<std::string_view> parts_of(std::string_view request) {
  std::vector<std::string_view> parts;
  size_t start = 0;
  bool has_content = false;
  for (const Word& word : Sentence(request).words) {
    if (has_content && is_among(word, " and then ; и затем потом ")) {
      parts.push_back(trim(request.substr(start, word.begin - start)));
      start = word.begin;
      has_content = false;
    }
    has_content |= word.has_content();
  }
  parts.push_back(trim(request.substr(start)));
  return parts;
}

size_t count_words(std::string_view request) {
  return std::ranges::count_if(Sentence(request).words,
                               [](const Word& word) { return word.shape != memory::Shape::mark; });
}

}  // namespace pipit::small
