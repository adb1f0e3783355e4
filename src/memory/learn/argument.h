#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "memory/learn/cues.h"
#include "memory/learn/lattice.h"

namespace pipit::memory {

/// An example, ready to learn from.
struct Lesson {
  Sentence sentence;
  Json args;
};

/// How words of a request become a value.
struct Copying {
  enum class Style : uint32_t { as_written, lower, title, upper, snake, number };

  /// The value of the words from `first` up to `end`. Null when they cannot be one.
  Json value(const Sentence& sentence, size_t first, size_t end) const;

  Style style = Style::as_written;
  /// For a number: what it is divided by, as from 30 percent to 0.3.
  float divisor = 1;
  /// For a number that is a length of time: the milliseconds in its unit. Zero otherwise.
  float unit = 0;
};

/// What a tool's examples show about one of its arguments.
struct Argument {
  bool is_number() const { return copying.style == Copying::Style::number; }

  std::string name;
  Copying copying;
  Cues cues;
  /// Its few values, as JSON, when some are not copied. They stand in for the schema's `enum` where there is none.
  std::vector<std::string> values;
  /// How many examples give it, and how many of those copy it from the request.
  uint32_t given = 0;
  uint32_t copied = 0;
};

struct Alignment {
  /// An argument's place here is its label.
  std::vector<Argument> arguments;
  /// For each lesson, where its copied values are, in order.
  std::vector<std::vector<Segment>> segments;
};

/// Works out where each value of each example comes from.
Alignment align(std::span<const Lesson* const> lessons);

/// Where these terms stand in the sentence, with any marks between them. The label is left zero.
std::vector<Segment> find_terms(const Sentence& sentence, const std::vector<std::string>& terms);
WordSet words_of(const Segment& segment);

/// Whether a value holds a date such as 2031-05-17 that the request does not. "Tomorrow" will not always mean it.
bool has_worked_out_date(const Sentence& sentence, const Json& value);

}  // namespace pipit::memory
