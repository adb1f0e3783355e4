#pragma once

#include <span>
#include <vector>

#include "language/vectors.h"
#include "memory/bytes.h"
#include "memory/learn/lattice.h"

namespace pipit::memory {

/// An example with its values marked.
struct Tagged {
  const Sentence* sentence;
  Openings openings;
  /// In the order of the sentence.
  std::vector<Segment> segments;
};

/// The vectors of the examples' words, each with its label. A weighted sum cannot learn from one "Arizona" among many
/// abbreviations that "Nebraska" is a state too, but the nearest word can tell.
class Exemplars {
 public:
  static constexpr size_t kNoExample = SIZE_MAX;

  Exemplars() = default;
  Exemplars(std::span<const Tagged> examples, size_t labels, size_t dimensions);
  /// Throws "store-damaged".
  Exemplars(Reader& in, size_t labels, size_t dimensions);
  void write(Writer& out) const;

  /// For each word and label, how much nearer it is to a word with that label than to one outside values.
  /// The words of the example at the place `own` are left out. Empty when the sentence has no vectors.
  std::vector<float> leads(const Sentence& sentence, size_t own = kNoExample) const;

 private:
  struct Exemplar {
    Direction direction;
    /// `labels_` for a word outside values.
    uint8_t label;
    /// Known only while learning.
    size_t example = kNoExample - 1;
  };

  size_t labels_ = 0;
  size_t dimensions_ = 0;
  std::vector<Exemplar> all_;
};

}  // namespace pipit::memory
