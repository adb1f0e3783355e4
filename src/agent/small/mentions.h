#pragma once

#include <string>
#include <vector>

#include "memory/language/sentence.h"
#include "schema/grammar.h"

namespace pipit::small {

/// What has been said: the words and numbers that an argument may come from. A small model fills any gap with
/// something plausible, so a value that is found nowhere here needs other evidence.
class Mentions {
 public:
  void add(std::string_view text);

  bool has_term(std::string_view term) const;
  /// The share of a name's or a text's words that were said, leaving out glue such as "the".
  double share_of(std::string_view text) const;
  /// Whether most of this value was said, perhaps in another spelling or unit.
  bool supports(const Json& value) const;
  /// How often this string or number was said.
  int count(const Json& value) const;
  std::vector<double> numbers() const;

  /// Whether the words ask for a switch with this name to be on (positive), off (negative) or neither (zero).
  int polarity(std::string_view name) const;

  /// An expression for a JSON string that holds any run of the words, as they were written. Empty when too long.
  std::string span_grammar(Grammar& grammar) const;

 private:
  bool has_number(double number) const;

  std::string text_;
  /// Their places are in `text_`.
  std::vector<memory::Word> words_;
};

/// Whether two stems may be one word: "eur" meets "euro", and "spell" meets "spellcheck".
bool are_akin(std::string_view a, std::string_view b);

/// The stems of the words that carry meaning.
std::vector<std::string> content_terms(std::string_view text);

}  // namespace pipit::small
