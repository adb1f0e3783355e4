#pragma once

#include <span>
#include <string>
#include <vector>

#include "memory/text/sentence.h"

namespace pipit::memory {

/// A word that stands for an option which is spelled differently: "lounge" for "living_room", or "off" for false.
struct Cue {
  std::string term;
  size_t option;
  /// Below one when few examples show it, and shared when they cannot tell which of several words is the cue.
  float weight;
};

/// What one example says about one argument that has options.
struct Sighting {
  const Sentence* sentence;
  /// Its place among the options. One past the last when the example leaves the argument out.
  size_t option;
  /// The words that spell the option.
  WordSet spelled;
  /// The words that no other argument has claimed, marks aside.
  WordSet free;
};

/// Finds few words that explain the options which are not spelled, each seen with one option and hardly with another.
std::vector<Cue> learn_cues(std::span<const Sighting> sightings, size_t options);

}  // namespace pipit::memory
