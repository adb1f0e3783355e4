#pragma once

#include <span>
#include <vector>

#include "memory/learn/argument.h"

namespace pipit::memory {

/// An example, ready to learn from.
struct Lesson {
  Sentence sentence;
  Json args;
  /// What its moments were found by. Unless `is_dated`, that is any time at all.
  values::Clock clock;
  bool is_dated = false;
  bool is_taught = true;
};

struct Alignment {
  /// An argument's place here is its label.
  std::vector<Argument> arguments;
  /// For each lesson, where its values are, in order.
  std::vector<std::vector<Segment>> segments;
};

/// Works out which words each value of each example comes from.
Alignment align(std::span<const Lesson> lessons);

}  // namespace pipit::memory
