#include "memory/language/sentence.h"

#include <algorithm>

#include "base/text.h"
#include "memory/language/numbers.h"
#include "memory/vectors.h"

namespace pipit::memory {
namespace {

enum class Class { space, letter, digit, ideograph, mark };

bool within(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

/// Maps full-width forms and typographic apostrophes to ASCII.
char32_t plain(char32_t c) {
  if (within(c, 0xFF01, 0xFF5E)) return c - 0xFEE0;
  return c == U'’' || c == U'ʼ' || c == U'‘' || c == U'´' || c == U'`' ? U'\'' : c;
}

/// Lower case for Latin, Greek and Cyrillic.
char32_t lower(char32_t c) {
  const bool is_latin = within(c, 'A', 'Z') || (within(c, 0xC0, 0xDE) && c != 0xD7);
  if (is_latin || within(c, 0x391, 0x3A9) || within(c, 0x410, 0x42F)) return c + 0x20;
  return within(c, 0x400, 0x40F) ? c + 0x50 : c;
}

Class class_of(char32_t c) {
  if (c <= ' ' || c == 0xA0 || c == 0x3000 || c == 0xFEFF || within(c, 0x2000, 0x200F)) return Class::space;
  if (within(c, '0', '9')) return Class::digit;
  if (c < 0x80) return is_letter(static_cast<char>(c)) ? Class::letter : Class::mark;
  if (c < 0xC0 || within(c, 0x2010, 0x303F) || within(c, 0xFE00, 0xFFFF) || c >= 0x1F000) return Class::mark;
  return within(c, 0x3040, 0x9FFF) || within(c, 0xE00, 0xE7F) ? Class::ideograph : Class::letter;
}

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
  Word word = {.begin = begin, .end = begin};
  const Class word_class = class_at(text, begin);
  size_t capitals = 0;
  bool starts_with_capital = false;
  for (size_t next = begin; next < text.size(); word.end = next) {
    const char32_t c = plain(next_character(text, next));
    if (word.end > begin && !continues(word_class, c, class_at(text, next))) break;
    capitals += lower(c) != c ? 1 : 0;
    if (word.end == begin) starts_with_capital = capitals > 0;
    append_character(word.text, lower(c));
  }
  word.shape = shape_of(word_class, capitals, starts_with_capital);
  word.term = stem(word.text);
  word.kinds = kinds_of(word.text);
  return word;
}

/// Some words change their kind by their neighbour.
void read_pair(Word& first, Word& second) {
  const bool forbids = (second.text == "not" && (first.text == "do" || first.text == "should" || first.text == "must" ||
                                                 first.text == "rather" || first.text == "better")) ||
                       (first.text == "no" && second.text == "need") ||
                       (first.text == "不" && (second.text == "要" || second.text == "用"));
  if (forbids) (second.text == "not" ? second : first).kinds |= kForbids;
  // "No, open them" and "what about the hall" amend the request before.
  if (first.text == "no" && second.shape == Shape::mark) first.kinds = kLinks | kGlue;
  if (first.is(kAsks) && second.text == "about") first.kinds = kLinks | kGlue;
  // "Why don't you" asks for what follows.
  if (first.text == "why" && second.is(kNegates)) first.kinds = second.kinds = kGlue;
  if (first.text == "back" && is_polar(second.term)) first.kinds = kLinks | kGlue;
  if (first.text == "as" && second.text == "well") second.kinds |= kLinks;
  // "Too loud" asks for the opposite of "loud", so it is a term of its own.
  if (first.text == "too" && second.has_content()) {
    first.kinds = kGlue;
    second.term = concat({"too ", second.term});
  }
}

/// "Don't forget" and "don't let me forget" ask for what follows.
void cancel_negation(std::span<Word> before) {
  for (Word& word : before.last(std::min<size_t>(before.size(), 3))) {
    if (word.is(kNegates)) word.kinds = kGlue;
  }
}

std::vector<Word> read_words(std::string_view text, size_t limit) {
  std::vector<Word> words;
  int clause = 0;
  for (size_t position = 0; position < text.size() && words.size() < limit;) {
    if (class_at(text, position) == Class::space) {
      next_character(text, position);
      continue;
    }
    Word word = read_word(text, position);
    position = word.end;
    if (word.is(kStartsClause) || (word.shape == Shape::mark && contains(",.;!?。", word.text))) ++clause;
    word.clause = clause;
    if (!words.empty()) read_pair(words.back(), word);
    if (word.term == "forget") cancel_negation(words);
    words.push_back(std::move(word));
  }
  return words;
}

/// A word's vector is the direction of the sum of its tokens' vectors.
void pool_tokens(Sentence& sentence, Tokens tokens) {
  const size_t count = tokens.spans.size() / 2;
  if (count == 0) return;
  const size_t size = sentence.dimensions = tokens.vectors.size() / count;
  sentence.vectors.resize(sentence.words.size() * size);
  float* vector = sentence.vectors.data();
  for (const Word& word : sentence.words) {
    for (size_t token = 0; token < count; ++token) {
      const bool overlaps = tokens.spans[2 * token] < word.end && tokens.spans[2 * token + 1] > word.begin;
      if (overlaps) add_scaled(vector, tokens.vectors.data() + token * size, 1, size);
    }
    normalise({vector, size});
    vector += size;
  }
}

}  // namespace

Sentence::Sentence(std::string_view source, Tokens tokens) : text(source), words(read_words(source, kMaxWords + 1)) {
  is_cut = words.size() > kMaxWords;
  if (is_cut) words.pop_back();
  read_numbers(words);
  pool_tokens(*this, tokens);
}

std::string_view Sentence::quote(size_t first, size_t end) const {
  return std::string_view(text).substr(words[first].begin, words[end - 1].end - words[first].begin);
}

bool Sentence::has(Kind kind) const {
  return std::ranges::any_of(words, [&](const Word& word) { return word.is(kind); });
}

bool Sentence::is_question() const {
  const auto first = std::ranges::find_if(words, [](const Word& word) {
    return word.is(kAsks) || (word.shape != Shape::mark && !word.is(kFiller) && !word.is(kLinks));
  });
  return first != words.end() && first->is(kAsks) && std::ranges::count(words, "possible", &Word::text) == 0;
}

bool Sentence::describes(size_t word) const {
  // "Make sure it is on" asks for it.
  if (std::ranges::count(words, "sure", &Word::text) > 0) return false;
  for (size_t i = word; i-- > 0;) {
    if (words[i].clause != words[word].clause || words[i].starts_phrase()) break;
    if (words[i].is(kDescribes)) return true;
  }
  return false;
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

std::vector<std::string> terms_of(std::string_view name) {
  std::vector<std::string> terms;
  for (Word& word : read_words(spaced_name(name), Sentence::kMaxWords)) {
    if (word.shape != Shape::mark) terms.push_back(std::move(word.term));
  }
  return terms;
}

}  // namespace pipit::memory
