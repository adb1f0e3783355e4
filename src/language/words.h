#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pipit {

/// Some of a text's bytes.
struct Span {
  size_t begin = 0;
  size_t end = 0;

  bool empty() const { return begin == end; }
  bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
  bool holds(Span other) const { return begin <= other.begin && other.end <= end; }
  std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
  bool operator==(const Span&) const = default;
};

enum class Shape : uint8_t { lower, capitalised, upper, digits, mark };

/// A word, a numeral, a mark, or one character of a script that has no spaces.
struct Word : Span {
  /// In lower case, with full-width forms and typographic apostrophes as ASCII.
  std::string text;
  Shape shape = Shape::lower;
};

using Words = std::vector<Word>;

/// The first `limit` words of a text, marks included.
Words split_words(std::string_view text, size_t limit = SIZE_MAX);

/// A name with spaces between its words: "living_room" and "livingRoom" have two.
std::string spaced_name(std::string_view name);

}  // namespace pipit
