#pragma once

#include <span>
#include <string>
#include <vector>

#include "memory/language/sentence.h"

namespace pipit::memory {

/// A word that stands for a value which is spelled differently: "lounge" for "living_room", or "off" for false.
struct Cue {
  std::string term;
  /// As JSON.
  std::string value;
  /// One, or a share of one when the examples cannot tell which of several words is the cue.
  float weight;
};

/// What one example says about one argument.
struct Sighting {
  const Sentence* sentence;
  /// As JSON. Empty when the example leaves the argument out.
  std::string value;
  /// The request spells the value, so it needs no cue.
  bool is_spelled;
  /// The words that no other argument has claimed.
  WordSet free;
};

struct Cues {
  std::vector<Cue> cues;
  /// The value of the requests that have no cue, when they all agree. Empty otherwise.
  std::string usual;
};

/// Finds few words that explain all the values, each seen with one value and hardly ever with another.
Cues learn_cues(std::span<const Sighting> sightings);

/// The term by which a word can be a cue, or nothing. "The light is on" and "on the porch" do not ask for "on".
std::string cue_term(const Sentence& sentence, size_t word);

}  // namespace pipit::memory
