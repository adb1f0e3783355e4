#pragma once

#include <span>
#include <vector>

#include "memory/learn/exemplars.h"
#include "memory/learn/features.h"

namespace pipit::memory {

/// Finds the values that are copied from a request, by the words in and around them and by those words' vectors.
class Tagger {
 public:
  Tagger() : Tagger({}, 0) {}
  /// Learns. The same examples always give the same tagger.
  Tagger(std::span<const Tagged> examples, size_t labels);
  explicit Tagger(Reader& in);
  void write(Writer& out) const;

  size_t labels() const { return labels_; }
  /// The best first. There is always one.
  std::vector<Tagging> tag(const Sentence& sentence, const Openings& openings) const;
  /// Whether an example has this term outside its values.
  bool has_seen_outside(std::string_view term) const { return seen_.contains(outside_key(term)); }

 private:
  /// A row of weights has one for each label, and one that all labels share.
  size_t width() const { return labels_ + 1; }
  /// `weights_` has the tied weights, those of lengths and order, a matrix for each view of the vectors, then the rows.
  size_t vectors_start() const;
  size_t rows_start() const;
  /// Calls `visit(weights, vector, role, word, pace)` for each view of each word's vector.
  template <typename Visit>
  void each_vector(const Sentence& sentence, Visit visit) const;
  Scores score(const Features& features) const;
  void step(const Features& features, const Scores& gradient, float rate);
  void train(std::span<const Tagged> examples, std::span<const Features> features);

  size_t labels_ = 0;
  size_t dimensions_ = 0;
  /// In how many examples a word or a whole value had a label, by the hash of both.
  Counts seen_;
  /// Where each feature's row starts in `weights_`.
  Counts rows_;
  std::vector<float> weights_;
  Exemplars exemplars_;
};

}  // namespace pipit::memory
