#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "memory/language/lexicon.h"

namespace pipit::memory {

enum class Shape : uint8_t { lower, capitalised, upper, digits, mark };

/// A word, a numeral, a mark, or one character of a script that has no spaces.
struct Word {
  /// Its bytes in the sentence.
  size_t begin = 0;
  size_t end = 0;
  /// In lower case.
  std::string text;
  /// Its stem.
  std::string term;
  Shape shape = Shape::lower;
  uint16_t kinds = 0;
  int clause = 0;
  /// Set on the first word of a number, such as "twenty" in "twenty five".
  std::optional<double> number;
  /// When that number starts a length of time, the whole length.
  double seconds = 0;
  /// It is a later word of a number or of a length of time.
  bool continues_number = false;

  bool is(Kind kind) const { return (kinds & kind) != 0; }
  /// Whether it could tell one tool or value from another.
  bool has_content() const { return shape != Shape::mark && !is(kGlue); }
  /// Whether a verb may begin afresh after it, as in "it is time to" and "go ahead and".
  bool starts_phrase() const { return text == "to" || text == "and"; }
};

/// What an embedder's `embedTokens` gave for one text: `TokenVectors` in bindings/embedder.ts.
struct Tokens {
  std::span<const uint32_t> spans;
  std::span<const float> vectors;
};

struct Sentence {
  /// Longer texts are not requests that examples can settle, and only their start is read.
  static constexpr size_t kMaxWords = 64;

  explicit Sentence(std::string_view source, Tokens tokens = {});

  /// The words from `first` up to `end`, as they were written.
  std::string_view quote(size_t first, size_t end) const;
  bool has(Kind kind) const;
  /// Whether it opens as a question for information does. "Can you" asks for an action.
  bool is_question() const;
  /// Whether this word's clause says how things are, as in "the light is on".
  bool describes(size_t word) const;

  std::string text;
  std::vector<Word> words;
  bool is_cut = false;
  /// A unit vector for each word, one after another. Empty when the embedder has none for tokens.
  std::vector<float> vectors;
  size_t dimensions = 0;
};

/// Some of a sentence's words, by their places.
using WordSet = std::bitset<Sentence::kMaxWords>;

/// A name with spaces between its words: "living_room" and "livingRoom" have two.
std::string spaced_name(std::string_view name);
/// The stems of a name, a value or a description, without marks.
std::vector<std::string> terms_of(std::string_view name);

}  // namespace pipit::memory
