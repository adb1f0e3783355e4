#pragma once

#include <bitset>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "language/words.h"
#include "values/value.h"

namespace pipit::memory {

/// What an embedder's `embedTokens` gave for one text: `TokenVectors` in bindings/embedder.ts.
struct Tokens {
  std::span<const uint32_t> spans;
  std::span<const float> vectors;
};

/// A sentence's words from `first` up to `end`.
struct Phrase {
  uint8_t first = 0;
  uint8_t end = 0;

  bool operator==(const Phrase&) const = default;
};

/// A quantity or a moment, with its words.
struct Said : Phrase {
  bool is_quantity() const { return value.kind == values::Value::Kind::quantity; }

  values::Value value;
};

/// A request as the learners see it.
struct Sentence {
  /// Examples cannot teach how to read longer texts, and only their start is kept.
  static constexpr size_t kMaxWords = 64;

  explicit Sentence(std::string_view source);

  void set_tokens(Tokens tokens);
  void set_values(const std::vector<values::Value>& values);

  Span span(Phrase phrase) const { return {words[phrase.first].begin, words[phrase.end - 1].end}; }
  /// As it was written.
  std::string_view quote(Phrase phrase) const { return span(phrase).of(text); }
  /// A word in lower case.
  const std::string& term(size_t word) const { return words[word].text; }
  bool is_mark(size_t word) const { return words[word].shape == Shape::mark; }

  std::string text;
  Words words;
  bool is_cut = false;
  std::vector<Said> said;
  /// A unit vector for each word, one after another. Empty when the embedder has none for tokens.
  std::vector<float> vectors;
  size_t dimensions = 0;
};

/// Some of a sentence's words, by their places.
using WordSet = std::bitset<Sentence::kMaxWords>;

WordSet words_of(Phrase phrase);
/// The words of a name or a value without their endings, marks aside.
std::vector<std::string> stems_of(std::string_view name);
/// Where these stems stand in the sentence, with any marks between them.
std::vector<Phrase> find_stems(const Sentence& sentence, const std::vector<std::string>& stems);
/// Where the sentence has the words of this text, in any letter case.
std::vector<Phrase> find_text(const Sentence& sentence, std::string_view text);

}  // namespace pipit::memory
