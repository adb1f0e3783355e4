#pragma once

#include <set>
#include <string>
#include <vector>

#include "memory/learn/argument.h"
#include "memory/learn/tagger.h"

namespace pipit::memory {

/// The terms of a tool's requests, values aside.
class Vocabulary {
 public:
  /// Notes the words that are not in `skipped`.
  void note(const Sentence& sentence, WordSet skipped = {});
  bool has(const std::string& term) const { return terms.contains(term); }
  bool has_opposite_of(const std::string& term) const;
  /// Whether it has met this negation, as in "do not disturb".
  bool has_negation(const Sentence& sentence, size_t word) const;
  /// Whether any of its requests was a question.
  bool has_question() const { return has("?"); }

  std::set<std::string> terms;
};

/// What cross-validation found: the share of drafts that were right, over the share that the drafts promised.
struct Calibration {
  /// For requests whose words, values aside, were all in the examples.
  float familiar = 0;
  float unfamiliar = 0;
};

/// What one tool's examples teach about its arguments.
struct Skill {
  Skill() = default;
  /// Learns, without cross-validation.
  explicit Skill(std::span<const Lesson* const> lessons);
  /// Throws "store-damaged".
  static Skill read(std::string_view bytes);
  /// Reads only that part, which is a small one.
  static std::vector<Argument> read_arguments(std::string_view bytes);
  std::string write() const;

  /// For each word, the arguments that it could be copied into.
  std::vector<Labels> labels_for(const Sentence& sentence) const;

  uint32_t examples = 0;
  std::vector<Argument> arguments;
  Vocabulary vocabulary;
  /// The part of it that a third of the examples have.
  Vocabulary hallmarks;
  Tagger tagger;
  Calibration calibration;
};

/// Learns from all the lessons, and learns again from parts of them to see how far the result can be trusted.
Skill study(std::span<const Lesson> lessons);

}  // namespace pipit::memory
