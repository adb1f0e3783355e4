#pragma once

#include <string>
#include <vector>

#include "effects/memory_output.h"
#include "memory/learn/chooser.h"
#include "memory/learn/skill.h"

namespace pipit::memory {

/// An argument whose values the schema lists.
struct Choice {
  std::string name;
  Options options;
  Chooser chooser;
};

/// All that is known about reading one tool's arguments.
struct Knowledge {
  Skill skill;
  std::vector<Choice> choices;
  /// The arguments of the skill that may be spoken of: those that the tool has.
  Labels offered = 0;
};

struct Reading {
  results::Reading result;
  /// The share of the request's words outside values that the examples have.
  float known;
};

/// Says where a request gives a tool's arguments. `direction` is the request's.
Reading read_arguments(const Knowledge& knowledge, const Sentence& sentence, DirectionView direction);

/// A number as results give it, to four decimals.
double rounded(double number);

}  // namespace pipit::memory
