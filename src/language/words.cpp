#include "language/words.h"

#include "base/text.h"
#include "language/unicode.h"

namespace pipit {
namespace {

using Class = Character::Kind;

/// Maps full-width forms and typographic apostrophes to ASCII.
char32_t plain(char32_t c) {
  if (c >= U'！' && c <= U'～') return c - U'！' + U'!';
  return c == U'’' || c == U'ʼ' || c == U'‘' || c == U'´' || c == U'`' ? U'\'' : c;
}

Class class_of(char32_t c) { return character_of(c).kind; }

Class class_at(std::string_view text, size_t position) {
  return position < text.size() ? class_of(plain(next_character(text, position))) : Class::space;
}

/// Whether `c`, which is followed by a character of the class `next`, belongs to a word of the class `word`.
bool continues(Class word, char32_t c, Class next) {
  if (word == Class::letter) return class_of(c) == word || (c == '\'' && next == word);
  return word == Class::digit && (class_of(c) == word || ((c == '.' || c == ',') && next == word));
}

Shape shape_of(Class word, size_t capitals, bool starts_with_capital) {
  if (word == Class::digit) return Shape::digits;
  if (word == Class::mark) return Shape::mark;
  if (!starts_with_capital) return Shape::lower;
  return capitals > 1 ? Shape::upper : Shape::capitalised;
}

Word read_word(std::string_view text, size_t begin) {
  Word word = {{begin, begin}};
  const Class word_class = class_at(text, begin);
  size_t capitals = 0;
  bool starts_with_capital = false;
  for (size_t next = begin; next < text.size(); word.end = next) {
    const char32_t c = plain(next_character(text, next));
    if (word.end > begin && !continues(word_class, c, class_at(text, next))) break;
    const char32_t lower = character_of(c).lower;
    capitals += lower != c ? 1 : 0;
    if (word.end == begin) starts_with_capital = capitals > 0;
    append_character(word.text, lower);
  }
  word.shape = shape_of(word_class, capitals, starts_with_capital);
  return word;
}

}  // namespace

Words split_words(std::string_view text, size_t limit) {
  Words words;
  for (size_t position = 0; position < text.size() && words.size() < limit;) {
    if (class_at(text, position) == Class::space) {
      next_character(text, position);
    } else {
      position = words.emplace_back(read_word(text, position)).end;
    }
  }
  return words;
}

std::string spaced_name(std::string_view name) {
  std::string spaced;
  for (const char c : name) {
    const bool follows_lower = !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z';
    if (follows_lower && c != to_lower(c)) spaced += ' ';
    spaced += c == '_' || c == '-' || (c == '.' && follows_lower) ? ' ' : c;
  }
  return spaced;
}

}  // namespace pipit
