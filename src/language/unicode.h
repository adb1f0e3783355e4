#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pipit {

/// What Unicode says of a character.
struct Character {
  /// An ideograph is a letter of a script that has no spaces. A mark is punctuation or a symbol.
  enum class Kind : uint8_t { space, letter, digit, ideograph, mark };

  Kind kind = Kind::mark;
  /// It is a letter of some script other than Latin.
  bool is_foreign = false;
  // Each is one character, and the same one where there is no such form.
  char32_t lower = 0;
  char32_t capital = 0;
  /// A Latin letter without its accents. Zero for an accent by itself.
  char32_t bare = 0;
};

Character character_of(char32_t code);

/// In lower case, in any script. It has as many characters as the text.
std::string fold_case(std::string_view text);
/// With a capital first.
std::string capitalised(std::string_view text);

/// The tables are the host's. bindings/embind/common/unicode.cpp defines these with JavaScript's, and
/// tests/core/unicode_host.cpp with ICU's.
namespace unicode_host {

/// `set` is a class of a regular expression, such as `[\p{L}\p{Nd}]`, that lasts as long as the program.
bool is_in(char32_t code, const char* set);

enum class Form { lower, upper, decomposed };
/// The first character of that form.
char32_t first_of(char32_t code, Form form);

}  // namespace unicode_host

}  // namespace pipit
