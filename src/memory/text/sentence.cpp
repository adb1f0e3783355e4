#include "memory/text/sentence.h"

#include <algorithm>

#include "base/text.h"
#include "language/stem.h"
#include "language/vectors.h"

namespace pipit::memory {
namespace {

/// The ending of "Ann's" is a word of its own here, since a value may stop before it.
Words words_in(std::string_view text, size_t limit) {
  constexpr std::string_view kPossessive = "'s";
  Words words;
  for (Word& word : split_words(text, limit)) {
    if (!word.text.ends_with(kPossessive)) {
      words.push_back(std::move(word));
      continue;
    }
    // Either character may take several bytes.
    size_t cut = word.end;
    for (size_t left = kPossessive.size(); left > 0;) left -= is_continuation_byte(text[--cut]) ? 0 : 1;
    words.push_back({{word.begin, cut}, word.text.substr(0, word.text.size() - kPossessive.size()), word.shape});
    words.push_back({{cut, word.end}, std::string(kPossessive)});
  }
  words.resize(std::min(words.size(), limit));
  return words;
}

Phrase phrase_of(size_t first, size_t end) { return {static_cast<uint8_t>(first), static_cast<uint8_t>(end)}; }

}  // namespace

Sentence::Sentence(std::string_view source) : text(source), words(words_in(source, kMaxWords + 1)) {
  is_cut = words.size() > kMaxWords;
  if (is_cut) words.pop_back();
}

// A word's vector is the direction of the sum of its tokens' vectors.
void Sentence::set_tokens(Tokens tokens) {
  const size_t count = tokens.spans.size() / 2;
  if (count == 0) return;
  dimensions = tokens.vectors.size() / count;
  vectors.assign(words.size() * dimensions, 0);
  float* vector = vectors.data();
  for (const Word& word : words) {
    for (size_t token = 0; token < count; ++token) {
      if (word.overlaps({tokens.spans[2 * token], tokens.spans[2 * token + 1]}))
        add_scaled(vector, tokens.vectors.data() + token * dimensions, 1, dimensions);
    }
    normalise({vector, dimensions});
    vector += dimensions;
  }
}

void Sentence::set_values(const std::vector<values::Value>& values) {
  said.clear();
  for (const values::Value& value : values) {
    const auto is_in = [&](const Word& word) { return word.overlaps(value.span); };
    const auto first = std::ranges::find_if(words, is_in);
    const auto end = std::find_if_not(first, words.end(), is_in);
    if (first != end) said.push_back({phrase_of(first - words.begin(), end - words.begin()), value});
  }
}

WordSet words_of(Phrase phrase) {
  WordSet words;
  for (size_t word = phrase.first; word < phrase.end; ++word) words.set(word);
  return words;
}

std::vector<std::string> stems_of(std::string_view name) {
  std::vector<std::string> stems;
  for (const Word& word : words_in(spaced_name(name), Sentence::kMaxWords)) {
    if (word.shape != Shape::mark) stems.push_back(stem(word.text));
  }
  return stems;
}

std::vector<Phrase> find_stems(const Sentence& sentence, const std::vector<std::string>& stems) {
  std::vector<Phrase> found;
  for (size_t first = 0; first < sentence.words.size() && !stems.empty(); ++first) {
    size_t end = first;
    size_t matched = 0;
    for (; end < sentence.words.size() && matched < stems.size(); ++end) {
      if (sentence.term(end).starts_with(stems[matched]) && stem(sentence.term(end)) == stems[matched]) {
        ++matched;
      } else if (matched == 0 || !sentence.is_mark(end)) {
        break;
      }
    }
    if (matched == stems.size()) found.push_back(phrase_of(first, end));
  }
  return found;
}

std::vector<Phrase> find_text(const Sentence& sentence, std::string_view text) {
  std::vector<Phrase> found;
  if (text.size() > 2 * sentence.text.size()) return found;
  for (const std::string& spelling : {std::string(text), replace_all(text, "_", " ")}) {
    const Words value = words_in(spelling, Sentence::kMaxWords + 1);
    for (size_t first = 0; !value.empty() && first + value.size() <= sentence.words.size(); ++first) {
      const auto here = std::span(sentence.words).subspan(first, value.size());
      if (std::ranges::equal(here, value, {}, &Word::text, &Word::text))
        found.push_back(phrase_of(first, first + value.size()));
    }
    if (!found.empty() || !text.contains("_")) break;
  }
  return found;
}

}  // namespace pipit::memory
