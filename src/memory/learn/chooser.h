#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "language/vectors.h"
#include "memory/learn/options.h"

namespace pipit::memory {

/// Tells which option a request means when it spells none, by logistic regression on its words and its vector.
/// It only ever gives a place among the schema's options, so no example's own value can come out of it.
class Chooser {
 public:
  /// `directions` has one for each sighting.
  Chooser(size_t options, std::vector<Cue> cues, std::span<const Sighting> sightings,
          std::span<const DirectionView> directions);

  /// The cues among the `free` words.
  std::vector<Mention> cued_in(const Sentence& sentence, WordSet free) const;
  /// The option of the examples that name none, when they all agree and the request has no word that is new to them.
  std::optional<size_t> usual_for(const Sentence& sentence, WordSet free) const;
  /// The probability of each option, and last of leaving the argument out.
  std::vector<float> choose(const Sentence& sentence, WordSet free, DirectionView direction) const;

 private:
  /// What the regression sees of a request.
  struct Case {
    /// Its terms that can tell which option is meant, and those that can only tell whether one is.
    std::vector<uint32_t> telling;
    std::vector<uint32_t> other;
    bool has_unknown = false;
    /// Less the mean of the examples. Empty when it is hidden.
    std::vector<float> vector;
    size_t outcome = 0;
  };

  size_t outcomes() const { return shown_.size(); }
  size_t outcome_of(size_t option) const;
  bool has_unknown(const Sentence& sentence, WordSet free) const;
  std::vector<float> centred(DirectionView direction) const;
  void add_cases(const Sighting& sighting, DirectionView direction, const std::vector<int>& uses,
                 std::vector<Case>& cases) const;
  std::vector<float> scores_of(const Case& seen) const;
  void step(const Case& seen, float rate);

  size_t options_;
  std::vector<Cue> cues_;
  std::optional<size_t> usual_;
  /// The outcomes that have weights: leaving it out, then the options that examples show.
  std::vector<size_t> shown_;
  /// Each term's row in `word_weights_`. Row zero is the bias, which every request has.
  std::map<std::string, uint32_t> rows_;
  std::vector<float> mean_;
  std::vector<float> word_weights_;
  std::vector<float> vector_weights_;
  float unknown_weight_ = 0;
};

}  // namespace pipit::memory
