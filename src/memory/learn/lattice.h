#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "memory/text/sentence.h"

namespace pipit::memory {

/// A set of labels, one bit each.
using Labels = uint32_t;
inline constexpr size_t kMaxLabels = 31;

/// These words are a value of the argument with this label.
struct Segment : Phrase {
  uint8_t label;
};

/// Which phrases of a sentence each label may have.
class Openings {
 public:
  explicit Openings(size_t words) : words_(words), phrases_(words * words) {}

  void open(Phrase phrase, Labels labels) { phrases_[phrase.first * words_ + phrase.end - 1] |= labels; }
  void open_all(Labels labels) { texts |= labels; }
  void close(Labels labels);
  Labels of(size_t first, size_t last) const { return texts | phrases_[first * words_ + last]; }
  bool is_closed() const;

  /// The labels that may have any phrase, and those that may have several.
  Labels texts = 0;
  Labels lists = 0;

 private:
  size_t words_;
  /// For each first and last word.
  std::vector<Labels> phrases_;
};

struct Tagging {
  std::vector<Segment> segments;
  float probability = 0;
};

/// The score of every way to cut a sentence into labelled segments and other words: a semi-Markov random field.
/// A way scores the sum of the parts below, and other words score nothing.
struct Scores {
  static constexpr size_t kLengths = 5;
  /// A word can be any word of a segment, its first and its last.
  enum Role : uint8_t { kInside, kFirst, kLast, kRoles };

  Scores(size_t words, size_t labels);

  /// For each role, word and label.
  std::vector<float> roles[kRoles];
  /// For each label and length of segment.
  std::vector<float> length;
  /// For each label and the next one. The number of labels stands for the sentence's start, and its end.
  std::vector<float> order;
  /// For a segment that is a value seen before.
  float known = 0;
};

struct Lattice {
  size_t words;
  size_t labels;
  const Openings& openings;
  /// For each first and last word, the labels that have had this value.
  std::span<const Labels> known;

  /// The gradient of the log probability of `truth` with respect to each score.
  Scores gradient(const Scores& scores, std::span<const Segment> truth) const;
  /// The likeliest ways that use no label twice but a list's, the best first.
  std::vector<Tagging> best(const Scores& scores) const;
};

}  // namespace pipit::memory
