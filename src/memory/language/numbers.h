#pragma once

#include <span>

#include "memory/language/sentence.h"

namespace pipit::memory {

/// Marks numerals, English number words and lengths of time: "-3.5", "twenty five", "an hour and a half".
void read_numbers(std::span<Word> words);

}  // namespace pipit::memory
