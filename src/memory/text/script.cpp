#include "memory/text/script.h"

#include <algorithm>

#include "base/text.h"

namespace pipit::memory {

bool is_other_script(std::string_view text) {
  // The first bytes of Greek to Indic letters, and of kana to Hangul. Symbols and punctuation lie between.
  return std::ranges::any_of(text, [](unsigned char c) { return c >= 0xCE && c <= 0xED && c != 0xE1 && c != 0xE2; });
}

std::string without_latin(std::string_view text) {
  std::string rest;
  bool in_run = false;
  for (const char c : text) {
    const bool was_in_run = in_run;
    in_run = is_letter(c) || (in_run && c > 0 && !is_digit(c));
    if (!in_run || !was_in_run) rest += in_run ? ' ' : c;
  }
  return rest;
}

}  // namespace pipit::memory
