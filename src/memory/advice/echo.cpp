#include "memory/advice/echo.h"

#include <algorithm>

#include "base/text.h"

namespace pipit::memory {
namespace {

constexpr size_t kRepeatsSearched = 8;
constexpr float kParaphraseCosine = 0.8F;
constexpr float kParaphraseLead = 0.02F;

/// A courtesy counts inside a value, where "the" may be part of a title and "a" may be a grade.
std::string gist(const Sentence& sentence, const Sentence& values) {
  std::string text;
  for (const Word& word : sentence.words) {
    if (word.shape == Shape::mark && contains(",.!?。", word.text)) continue;
    if (word.is(kFiller) && std::ranges::count(values.words, word.text, &Word::text) == 0) continue;
    text += concat({word.text, " "});
  }
  return text;
}

/// The words of `sentence` with content that `other` lacks.
WordSet own_words(const Sentence& sentence, const Sentence& other) {
  WordSet own;
  for (size_t i = 0; i < sentence.words.size(); ++i) {
    const Word& word = sentence.words[i];
    own.set(i, word.has_content() && std::ranges::count(other.words, word.term, &Word::term) == 0);
  }
  return own;
}

bool has_decisive_word(const Sentence& sentence, const Sentence& other) {
  const WordSet own = own_words(sentence, other);
  for (size_t i = 0; i < sentence.words.size(); ++i) {
    const Word& word = sentence.words[i];
    const auto opposes = [&](const Word& it) { return are_opposite(word.term, it.term); };
    if (own.test(i) && (word.is(kNegates) || std::ranges::any_of(other.words, opposes))) return true;
  }
  return false;
}

std::vector<double> amounts_in(const Sentence& sentence) {
  std::vector<double> amounts;
  for (const Word& word : sentence.words) {
    if (word.number) amounts.push_back(word.seconds > 0 ? word.seconds : *word.number);
  }
  return amounts;
}

bool names_no_value(const Interpretation& it, const Sentence& other) {
  const WordSet own = own_words(*it.sentence, other);
  for (size_t i = 0; i < it.sentence->words.size(); ++i) {
    const Word& word = it.sentence->words[i];
    if (own.test(i) && is_polar(word.term)) return false;
  }
  return (own & it.best().claimed).none() && !it.reading.is_ambiguous && amounts_in(*it.sentence) == amounts_in(other);
}

}  // namespace

const Entry* find_repeat(const Query& query, const Store& store) {
  const std::optional<uint32_t> same = store.find(query.sentence.text);
  const Entry* found = same ? &store.entries()[*same] : nullptr;
  for (size_t i = 0; i < std::min(query.hits.size(), kRepeatsSearched); ++i) {
    const Entry& entry = store.entries()[query.hits[i].id];
    if (found != nullptr && (!found->learned || entry.learned)) continue;
    const Sentence sentence(entry.prompt);
    const Sentence values(entry.args);
    const std::string said = gist(sentence, values);
    if (!sentence.is_cut && !said.empty() && said == gist(query.sentence, values)) found = &entry;
  }
  return found;
}

const Entry* find_paraphrase(const Query& query, const Store& store, float baseline) {
  const Entry* nearest = nullptr;
  float least = baseline + kParaphraseCosine * (1 - baseline);
  for (const Hit& hit : query.hits) {
    const Entry& entry = store.entries()[hit.id];
    if (hit.cosine < least) break;
    if (entry.learned) continue;
    if (nearest == nullptr) {
      nearest = &entry;
      least = hit.cosine - kParaphraseLead;
    }
    if (entry.tool != nearest->tool) return nullptr;
  }
  if (nearest == nullptr) return nullptr;
  const Sentence example(nearest->prompt);
  const Sentence& request = query.sentence;
  if (has_decisive_word(request, example) || has_decisive_word(example, request)) return nullptr;
  return example.is_question() == request.is_question() ? nearest : nullptr;
}

bool shares_arguments(const Interpretation& request, const Entry& example) {
  const Sentence sentence(example.prompt);
  const Interpretation taught(*request.knowledge, sentence);
  // The same words in another order may be another call, as in "from Rome to Oslo".
  const bool reorders = request.best().claimed.any() && !same_value(request.best().args, taught.best().args) &&
                        request.best().args.size() >= taught.best().args.size();
  return !reorders && names_no_value(request, sentence) && names_no_value(taught, *request.sentence) &&
         !has_worked_out_date(sentence, value_of(example.args));
}

}  // namespace pipit::memory
