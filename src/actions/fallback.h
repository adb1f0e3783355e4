#pragma once

#include "actions/setting.h"
#include "agent/ask.h"
#include "deciding/sources.h"

namespace pipit {

/// The model that takes a request which the pipeline is unsure of. From then on it has the last word.
class Fallback {
 public:
  /// `first` is the run's own model. All that is given must outlive this.
  Fallback(const Model& first, Setting& setting, const Json& input, const Question& question);

  /// Its first decision. Nothing when it fails, or only repeats what has run.
  Task<std::optional<Decision>> take_over();
  /// Its later ones.
  Task<Decision> decide();

  bool has_taken_over() const { return has_taken_over_; }
  /// Null until it has been asked.
  Model* model() { return model_ ? &*model_ : nullptr; }

 private:
  Task<Decision> begin();

  const Model& first_;
  Setting& setting_;
  const Question& question_;
  deciding::Sources sources_;
  std::optional<Model> model_;
  /// The calls that the pipeline had made, as the guards know them.
  std::vector<std::string> made_;
  bool has_taken_over_ = false;
};

}  // namespace pipit
