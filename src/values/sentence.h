#pragma once

#include <string_view>
#include <vector>

#include "language/words.h"
#include "values/vocabulary.h"

namespace pipit::values {

/// Some of a sentence's words, by their positions.
struct Run {
  size_t first = 0;
  size_t end = 0;
};

/// A phrase of the vocabulary, found in a sentence.
struct Match : Sense, Run {};

/// A text's words, with what the vocabulary knows of them. A position past either end reads as an empty mark.
class Sentence {
 public:
  explicit Sentence(std::string_view text);

  size_t size() const { return words_.size(); }
  const Word& operator[](size_t i) const;
  /// The word without its accents.
  const std::string& plain(size_t i) const;
  Span span(Run run) const { return {words_[run.first].begin, words_[run.end - 1].end}; }

  bool is_digits(size_t i) const { return (*this)[i].shape == Shape::digits; }
  bool is_letters(size_t i) const { return !is_digits(i) && (*this)[i].shape != Shape::mark; }
  bool is_ideograph(size_t i) const;
  /// No space parts it from the word before.
  bool is_glued(size_t i) const { return i > 0 && i < size() && words_[i - 1].end == words_[i].begin; }
  /// It is this mark, with no space on either side.
  bool joins(size_t i, std::string_view mark) const { return plain(i) == mark && is_glued(i) && is_glued(i + 1); }

  /// Every phrase that starts at a word, the longest first.
  const std::vector<Match>& matches(size_t i) const;
  /// The longest phrase of a role that starts at a word, or null.
  const Match* at(size_t i, Role role) const;
  /// The longest that ends just before a word, or null.
  const Match* before(size_t i, Role role) const;
  /// The position after such a phrase, or `i` when there is none.
  size_t past(size_t i, Role role) const;

 private:
  Words words_;
  std::vector<std::string> plain_;
  std::vector<std::vector<Match>> matches_;
};

/// Every sense of one word, given without accents.
const std::vector<Sense>& senses_of(const std::string& word);

}  // namespace pipit::values
