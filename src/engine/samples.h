#pragma once

#include <deque>

#include "engine/generation.h"

namespace pipit::engine {

/// One or more replies to a prompt, which share each pass of the model. Those that are the same so far cost as much
/// as one. Each is the reply that its seed would give alone, and the seeds count up from the request's.
class Samples {
 public:
  static constexpr size_t kMost = Session::kMaxBranches;

  Samples(const llama_model& model, Vocabulary& vocabulary, Session& session, GenerationRequest request, size_t count);

  /// Runs one pass at most.
  void step();
  bool done() const;
  size_t new_tokens() const;
  std::deque<Generation>& replies() { return replies_; }

 private:
  std::vector<Generation*> distinct_unfinished();

  Session& session_;
  std::deque<Generation> replies_;
};

}  // namespace pipit::engine
