#pragma once

#include "agent/deciding/decider.h"

namespace pipit {

/// Decides the steps of one request on an app's tools. A small local model and a memory only propose, to the
/// pipeline in deciding/. Any other model has the last word.
class NextAction {
 public:
  /// `input` is the run's. The model and the setting must outlive this.
  NextAction(Model& model, Setting& setting, const Json& input, Question question);

  /// `Decision::Kind::done` once all that could be done has been.
  Task<Decision> decide();
  /// Asks the model outright, whatever it is.
  Task<Decision> ask_outright();
  /// The model's own words, about the results so far if there are any.
  Task<Decision> answer();

  bool has_last_word() const { return !decider_; }
  /// Says which requests of the message have had no call. Empty when there are none.
  std::string undone() const { return decider_ ? decider_->undone() : ""; }

 private:
  Model& model_;
  Setting& setting_;
  Question question_;
  deciding::Sources sources_;
  std::optional<deciding::Decider> decider_;
};

}  // namespace pipit
