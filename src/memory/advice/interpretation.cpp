#include "memory/advice/interpretation.h"

#include <algorithm>

namespace pipit::memory {
namespace {

/// Whether the word is inside a value that comes after the tool's own words, as in "play Don't Stop Me Now".
bool is_quoted(const Interpretation& it, size_t word) {
  const WordSet& copied = it.best().copied;
  if (!copied.test(word)) return false;
  while (word > 0 && copied.test(word - 1)) --word;
  const std::vector<Word>& words = it.sentence->words;
  for (size_t i = word; i-- > 0 && words[i].clause == words[word].clause;) {
    if (it.reading.familiar.test(i) && !words[i].is(kNegates)) return true;
  }
  return false;
}

/// Whether the rest of the word's clause is about this tool, unlike "I don't know, find me a film".
bool governs_call(const Interpretation& it, size_t word) {
  const std::vector<Word>& words = it.sentence->words;
  bool is_alone = true;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i == word || words[i].is(kNegates) || !words[i].has_content()) continue;
    if (words[i].clause != words[word].clause) continue;
    if (!it.strange.test(i)) return true;
    is_alone = false;
  }
  // "Turn it off? No, don't."
  return is_alone || words.back().clause == words.front().clause;
}

void read_negations(Interpretation& it) {
  const std::vector<Word>& words = it.sentence->words;
  bool is_first = true;
  for (size_t i = 0; i < words.size(); ++i) {
    const Word& word = words[i];
    const bool is_usual = it.knowledge->skill.vocabulary.has_negation(*it.sentence, i);
    if (word.is(kNegates) && !is_usual && !is_quoted(it, i)) {
      it.is_negated = true;
      it.is_forbidden |= (word.is(kForbids) || (is_first && word.text == "not")) && governs_call(it, i);
    }
    is_first &= !word.has_content() || word.is(kStartsClause);
  }
}

bool has_opposed_word(const Interpretation& it) {
  const Knowledge& knowledge = *it.knowledge;
  const WordSet chosen = it.best().claimed & ~it.best().copied;
  for (size_t i = 0; i < it.sentence->words.size(); ++i) {
    const std::string& term = it.sentence->words[i].term;
    if (chosen.test(i) || !it.sentence->words[i].has_content() || knowledge.has_term(term) || is_quoted(it, i))
      continue;
    if (knowledge.skill.vocabulary.has_opposite_of(term) || knowledge.offered->vocabulary.has_opposite_of(term)) {
      return true;
    }
  }
  return false;
}

bool only_describes(const Interpretation& it) {
  const WordSet used = it.reading.familiar | it.best().claimed;
  bool has_pole = false;
  for (size_t i = 0; i < it.sentence->words.size(); ++i) {
    if (!used.test(i) || it.best().copied.test(i) || !is_polar(it.sentence->words[i].term)) continue;
    if (!it.sentence->describes(i) || it.best().claimed.test(i)) return false;
    has_pole = true;
  }
  return has_pole;
}

bool goes_on(const Interpretation& it) {
  const std::vector<Word>& words = it.sentence->words;
  for (size_t i = 1; i < words.size(); ++i) {
    const bool joins = (words[i].text == "and" || words[i].text == "then") && !it.best().claimed.test(i);
    const bool follows_value = (it.best().claimed << (Sentence::kMaxWords - i)).any();
    if (joins && follows_value && (it.strange >> i).any()) return true;
  }
  return false;
}

}  // namespace

Interpretation::Interpretation(const Knowledge& known, const Sentence& request)
    : knowledge(&known), sentence(&request), reading(read_arguments(known.skill, request, known.expectations)) {
  for (size_t i = 0; i < request.words.size(); ++i) {
    strange.set(i, reading.unfamiliar.test(i) && !known.has_term(request.words[i].term));
  }
  read_negations(*this);
  is_opposed = has_opposed_word(*this);
  is_no_order = (request.is_question() && !known.skill.vocabulary.has_question()) ||
                (!request.is_question() && only_describes(*this));
  has_second_request = goes_on(*this);
}

bool Interpretation::is_valid(const Json& args) const {
  return knowledge->offered->tool.parameters.check_arguments(args).empty();
}

float Interpretation::confidence() const {
  const Calibration& calibration = knowledge->skill.calibration;
  return std::min(1.0F,
                  best().probability * (reading.unfamiliar.none() ? calibration.familiar : calibration.unfamiliar));
}

bool Interpretation::has_word_against(const Knowledge& other) const {
  for (size_t i = 0; i < sentence->words.size(); ++i) {
    const Word& word = sentence->words[i];
    if (!word.has_content() || best().claimed.test(i)) continue;
    if (knowledge->has_term(word.term) && !other.has_term(word.term)) return true;
  }
  return false;
}

bool are_opposite_tools(const std::string& a, const std::string& b) {
  const std::vector<std::string> others = terms_of(b);
  return a != b && std::ranges::any_of(terms_of(a), [&](const std::string& term) {
           return std::ranges::any_of(others, [&](const std::string& other) { return are_opposite(term, other); });
         });
}

}  // namespace pipit::memory
