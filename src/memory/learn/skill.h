#pragma once

#include <string>
#include <vector>

#include "memory/learn/alignment.h"
#include "memory/learn/tagger.h"

namespace pipit::memory {

/// What cross-validation found: the share of taggings that were right, over the share that they promised.
struct Calibration {
  /// For requests whose words, values aside, were all in the examples.
  float familiar = 0;
  float unfamiliar = 0;
};

/// What one tool's examples teach about where its arguments are.
struct Skill {
  /// Learns from all the lessons, and learns again from parts of them to see how far the result can be trusted.
  static Skill study(std::span<const Lesson> lessons);
  /// No bytes are a skill that knows nothing. Throws "store-damaged".
  static Skill read(std::string_view bytes);
  std::string write() const;

  /// The phrases that each argument could have: any for text, and otherwise the quantities or moments that it takes.
  Openings openings_in(const Sentence& sentence) const;
  /// The words that no example has, marks aside.
  WordSet unknown_words(const Sentence& sentence) const;
  /// The best first. There is always one. A tagging is less likely for each of `expected` that it leaves unused.
  std::vector<Tagging> tag(const Sentence& sentence, const Openings& openings,
                           std::span<const Phrase> expected = {}) const;
  /// Whether it already reads this lesson as it should, and knows all of its other words.
  bool explains(const Lesson& lesson) const;

  uint32_t examples = 0;
  std::vector<Argument> arguments;
  Tagger tagger;
  Calibration calibration;
};

WordSet words_of(std::span<const Segment> segments);

}  // namespace pipit::memory
