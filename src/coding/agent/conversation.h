#pragma once

#include "agent/model.h"
#include "coding/journal.h"
#include "coding/session.h"
#include "effects/coding.h"
#include "prompt/transcript.h"

namespace pipit::coding {

/// A run's turn in a session. Without the option `session`, it does nothing.
class Conversation {
 public:
  /// `options` is the run's input, and must outlive this.
  Conversation(Model& model, given::CodingInput options) : model_(model), options_(options) {}

  /// Gives the earlier turns, summarising the oldest when they are long, and notes that this one has begun. A
  /// `small_model` is shown less, and is not trusted to summarise.
  Task<std::vector<Turn>> begin(Journal& journal, bool small_model);
  /// Completes the turn, and adds its `RunUsage` to the session's.
  Task<> end(std::string answer, std::vector<std::string> changed_files, Json usage);

 private:
  Task<std::string> summarise(std::vector<Turn> turns, size_t max_bytes);

  Model& model_;
  given::CodingInput options_;
};

}  // namespace pipit::coding
