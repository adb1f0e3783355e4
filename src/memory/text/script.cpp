#include "memory/text/script.h"

#include "base/text.h"
#include "language/unicode.h"

namespace pipit::memory {

bool is_other_script(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    if (character_of(next_character(text, at)).is_foreign) return true;
  }
  return false;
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
