#pragma once

#include <optional>
#include <span>

#include "language/words.h"

namespace pipit {

/// The words of a text or a name, without its marks.
Words plain_words(std::string_view text);

/// How surely two words in lower case are one: 1 when equal, less for an ending, a typo or a compound, and else 0.
float likeness(std::string_view a, std::string_view b);
/// The likeness of the closest of `words`.
float best_likeness(std::string_view word, std::span<const Word> words);
/// The mean, over `words`, of their best likeness among `others`. Marks do not count.
float share_among(std::span<const Word> words, std::span<const Word> others);

/// Where `words` last hold the phrase, whatever its case and the marks between its words.
std::optional<Span> find_phrase(std::span<const Word> words, std::string_view phrase);

}  // namespace pipit
