#pragma once

#include <string>
#include <vector>

#include "memory/learn/argument.h"

namespace pipit::memory {

/// What is known of one argument beyond what it was seen to copy.
struct Expectation {
  std::string name;
  bool required = false;
  /// Its only values, as JSON. Empty when it takes others too.
  std::vector<std::string> options;
  /// Its own cues first, then those that other tools learned for an argument of the same name.
  std::vector<Cue> cues;

  /// Whether it is a switch, whose wrong value is the opposite action.
  bool has_opposites() const;
};

/// Words of a request that stand for one value.
struct Mention {
  /// As JSON.
  std::string value;
  WordSet words;
  /// The value's own spelling, as opposed to a cue for it.
  bool is_spelled = false;
  /// One for a value that is beyond doubt.
  float weight = 1;
};

/// The values that a request names by their spelling, by a cue, or by the opposite of the other value's word.
/// Doubtful ones are listed only when there are no others.
std::vector<Mention> find_mentions(const Sentence& sentence, const Expectation& expectation);

/// JSON that memory wrote itself.
Json value_of(std::string_view text);

}  // namespace pipit::memory
