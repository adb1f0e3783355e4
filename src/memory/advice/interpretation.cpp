#include "memory/advice/interpretation.h"

#include <algorithm>

namespace pipit::memory {
namespace {

/// An argument that this many examples never give is rare enough to leave out.
constexpr size_t kExamplesToShowEveryArgument = 30;

/// Whether the word is inside a value that comes after the tool's own words, as in "play Don't Stop Me Now".
bool is_quoted(const Interpretation& it, size_t word) {
  const WordSet& copied = it.best().copied;
  if (!copied.test(word)) return false;
  while (word > 0 && copied.test(word - 1)) --word;
  const std::vector<Word>& words = it.sentence->words;
  for (size_t i = word; i-- > 0;) {
    if (words[i].clause != words[word].clause) break;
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

/// Whether a word that is new to the tool is the opposite of one of these.
bool opposes(const Interpretation& it, const Vocabulary& vocabulary) {
  const WordSet chosen = it.best().claimed & ~it.best().copied;
  for (size_t i = 0; i < it.sentence->words.size(); ++i) {
    const Word& word = it.sentence->words[i];
    if (chosen.test(i) || !word.has_content() || it.knowledge->has_term(word.term) || is_quoted(it, i)) continue;
    if (vocabulary.has_opposite_of(word.term)) return true;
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
  is_contrary = opposes(*this, known.offered->name_terms);
  is_opposed = opposes(*this, known.offered->vocabulary) || opposes(*this, known.skill.hallmarks);
  is_no_order = (request.is_question() && !known.skill.vocabulary.has_question()) ||
                (!request.is_question() && only_describes(*this));
  has_second_request = goes_on(*this);
}

bool Interpretation::is_incomplete() const {
  const Skill& skill = knowledge->skill;
  if (skill.calibration.familiar == 0) return true;
  return std::ranges::any_of(knowledge->expectations, [&](const Expectation& expectation) {
    if (best().args.contains(expectation.name)) return false;
    const auto argument = std::ranges::find(skill.arguments, expectation.name, &Argument::name);
    if (argument == skill.arguments.end()) return strange.any() && skill.examples < kExamplesToShowEveryArgument;
    // Such a value is worked out from the request, as a date or a list is.
    return expectation.options.empty() && argument->copied * 2 < argument->given && reading.unfamiliar.any();
  });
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
    // "From" is glue, and yet tells removing from adding.
    const bool counts = word.has_content() || (word.text == "from" && knowledge->skill.hallmarks.has("from"));
    if (!counts || best().claimed.test(i)) continue;
    if (knowledge->has_term(word.term) && !other.has_term(word.term)) return true;
  }
  return false;
}

}  // namespace pipit::memory
