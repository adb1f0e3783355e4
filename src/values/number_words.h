#pragma once

#include "values/numerals.h"

namespace pipit::values {

/// The longest whole number in words that starts at a word, in any one language.
std::optional<Numeral> read_number_words(const Sentence& sentence, size_t first);

}  // namespace pipit::values
