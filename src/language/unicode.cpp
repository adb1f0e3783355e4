#include "language/unicode.h"

#include <unordered_map>

#include "base/text.h"

namespace pipit {
namespace {

using Kind = Character::Kind;
using unicode_host::first_of;
using unicode_host::Form;
using unicode_host::is_in;

Character ascii_character(char c) {
  const Kind kind = c <= ' ' ? Kind::space : is_digit(c) ? Kind::digit : is_letter(c) ? Kind::letter : Kind::mark;
  const char32_t code = static_cast<unsigned char>(c);
  const char32_t lower = static_cast<unsigned char>(to_lower(c));
  return {.kind = kind, .lower = lower, .capital = is_letter(c) ? lower - ('a' - 'A') : code, .bare = code};
}

Kind kind_of(char32_t code) {
  if (is_in(code, R"([\p{White_Space}\p{Cf}])")) return Kind::space;
  // Values and the fitted weights read "1º" and "µg" as having a mark, and "×" as a word.
  if (code <= U'ÿ') return code < U'À' ? Kind::mark : Kind::letter;
  if (!is_in(code, R"([\p{L}\p{Mn}\p{Mc}\p{Nd}])") || is_in(code, R"([\p{Variation_Selector}])")) return Kind::mark;
  const char* unspaced = R"([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Bopomofo}\p{sc=Thai}])";
  return is_in(code, unspaced) ? Kind::ideograph : Kind::letter;
}

Character ask_host(char32_t code) {
  Character character{.kind = kind_of(code), .lower = code, .capital = code, .bare = code};
  if (character.kind != Kind::letter && character.kind != Kind::ideograph) return character;
  character.is_foreign = !is_in(code, R"([\p{sc=Latin}\p{sc=Inherited}\p{sc=Common}])");
  character.lower = first_of(code, Form::lower);
  // The capital of "ß" is two letters, and Georgian starts no sentence with one.
  const char32_t upper = first_of(code, Form::upper);
  if (first_of(upper, Form::lower) == code && is_in(code, R"([\p{Changes_When_Titlecased}])"))
    character.capital = upper;
  if (!character.is_foreign)
    character.bare = is_in(code, R"([\p{sc=Inherited}])") ? 0 : first_of(code, Form::decomposed);
  return character;
}

}  // namespace

Character character_of(char32_t code) {
  if (code < 0x80) return ascii_character(static_cast<char>(code));
  // Damaged UTF-8 can spell a number past the last character.
  if (code > 0x10FFFF) return {.lower = code, .capital = code, .bare = code};
  // More than any language writes with, and few enough that a text of every character costs little memory.
  constexpr size_t kMostKept = 1U << 15U;
  static std::unordered_map<char32_t, Character> known;
  if (const auto found = known.find(code); found != known.end()) return found->second;
  if (known.size() == kMostKept) known.clear();
  return known[code] = ask_host(code);
}

std::string fold_case(std::string_view text) {
  std::string folded;
  for (size_t at = 0; at < text.size();) append_character(folded, character_of(next_character(text, at)).lower);
  return folded;
}

std::string capitalised(std::string_view text) {
  if (text.empty()) return {};
  size_t rest = 0;
  std::string capital;
  append_character(capital, character_of(next_character(text, rest)).capital);
  return concat({capital, text.substr(rest)});
}

}  // namespace pipit
