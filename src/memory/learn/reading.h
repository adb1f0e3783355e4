#pragma once

#include <string>
#include <vector>

#include "memory/learn/choice.h"
#include "memory/learn/skill.h"

namespace pipit::memory {

/// One for each argument of a tool.
using Expectations = std::vector<Expectation>;

/// What the examples alone suggest, for when no schema is at hand.
Expectations expectations_of(const Skill& skill);

struct Draft {
  Json args;
  float probability;
  /// The words that gave the values, and those of them that were copied as free text.
  WordSet claimed;
  WordSet copied;
};

/// The arguments that a request gives a tool. All but `drafts` describe the best draft.
struct Reading {
  /// The best first. There is always one.
  std::vector<Draft> drafts;
  /// The required arguments that the request does not give.
  std::vector<std::string> missing;
  /// Words with content that gave no value, by whether the tool's examples have them.
  WordSet familiar;
  WordSet unfamiliar;
  /// The request names a value that the draft has no place for: a second room, a spare number, an unknown unit.
  bool is_ambiguous = false;
};

Reading read_arguments(const Skill& skill, const Sentence& sentence, const Expectations& expectations);

}  // namespace pipit::memory
