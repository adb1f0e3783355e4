#pragma once

#include "actions/fallback.h"
#include "actions/pipeline.h"

namespace pipit {

/// Decides the steps of one request on an app's tools. A small local model and a memory only propose, to the
/// pipeline in deciding/, which leaves what it is unsure of to the fallback. Any other model has the last word.
/// A lazy model counts as absent until the pipeline is unsure without it.
class NextAction {
 public:
  /// `input` is the run's. The model and the setting must outlive this.
  NextAction(Model& model, Setting& setting, const Json& input, Question question);

  /// `Decision::Kind::done` once all that could be done has been.
  Task<Decision> decide();
  /// Asks the model outright, whatever it is.
  Task<Decision> ask_outright();

  bool has_last_word() const { return !pipeline_ || is_handed_over(); }
  /// The run's own model, or the fallback once that has taken over.
  Model& model() { return is_handed_over() ? *fallback_->model() : own_model(); }
  deciding::Sources& sources() { return sources_; }
  /// Says which requests of the message have had no call. Empty when there are none.
  std::string undone() const { return has_last_word() ? "" : pipeline_->undone(); }
  /// What both models have used.
  results::RunUsage usage();

 private:
  bool is_handed_over() const { return fallback_ && fallback_->has_taken_over(); }
  Model& own_model() { return loaded_ ? *loaded_ : model_; }
  void choose_pipeline();
  /// The decision of the run's own model and memory.
  Task<Decision> decide_alone();
  /// Loads a lazy model if it might do better than this decision, which is then dropped. Returns whether it did.
  Task<bool> load_for(const Decision& decision, bool may_download);

  Model& model_;
  bool is_lazy_;
  std::optional<Model> loaded_;
  Setting& setting_;
  Question question_;
  deciding::Sources sources_;
  std::unique_ptr<Pipeline> pipeline_;
  std::unique_ptr<Fallback> fallback_;
};

}  // namespace pipit
