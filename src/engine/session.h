#pragma once

#include "engine/logits.h"
#include "engine/prefixes.h"
#include "engine/runtime.h"

namespace pipit::engine {

/// Computes logits for token sequences, doing no work that its caches already hold.
class Session {
 public:
  /// The most tokens that the branches of one pass may have between them.
  static constexpr size_t kMaxBranchTokens = 47;
  /// The most branches, or paths, of one pass.
  static constexpr size_t kMaxBranches = 16;

  /// Tokens whose logits are not known, and a guess at those that follow.
  struct Path {
    TokenSpan stem;
    Tokens guess;
  };

  /// A `context_size` of 0 chooses one.
  Session(llama_model& model, size_t context_size, int threads);

  size_t context_size() const { return context_size_; }
  /// False for a recurrent model, for which a wrong draft is costly and a pass has one branch at most.
  bool rewinds() const { return rewinds_; }
  size_t max_branches() const { return rewinds_ ? kMaxBranches : 1; }

  /// Announces a request's prompt. Returns how many of its tokens are cached.
  /// With `likely` tokens, the request needs only their logits and those of the prompt's tokens.
  size_t begin(TokenSpan prompt, Tokens likely = {});

  /// The logits after `stem` and then `more`, or null when `advance` must compute them. Valid until it next runs.
  const Logits* logits(TokenSpan stem, TokenSpan more = {}) { return recent_.find(stem, more); }

  /// One pass of the model towards the logits after `stem`, and after each token of each branch that follows it.
  /// A long stem takes several passes, each short enough for a request to be stopped between them.
  /// With `candidates`, only their logits are sure to be right, and they last only until the next request begins.
  void advance(TokenSpan stem, std::span<const TokenSpan> branches, TokenSpan candidates = {});

  /// One pass towards the logits along paths that have parted, for a model that rewinds. They may have as many
  /// logits between them as a stem and its branches. Later paths wait while the cache has no room for them.
  void advance_apart(std::span<const Path> paths);

  void forget();
  Prefixes& prefixes() { return prefixes_; }

 private:
  /// A token of the batch whose logits are wanted, and the tokens that lead to them.
  struct Output {
    int index;
    TokenSpan stem;
    TokenSpan more;
  };

  std::span<const Path> fitting(std::span<const Path> paths) const;
  void run(Batch& batch, std::span<const Output> outputs, llama_seq_id spared, TokenSpan candidates);
  size_t pass_end(size_t start, size_t stem_size) const;
  void pass(llama_seq_id sequence, TokenSpan stem, bool wants_logits, std::span<const TokenSpan> branches,
            TokenSpan candidates);

  bool rewinds_;
  size_t context_size_;
  size_t pass_tokens_;
  size_t vocabulary_size_;
  Context context_;
  Prefixes prefixes_;
  RecentLogits recent_;
  /// The only tokens that this request needs logits for, in order. Empty when it needs all.
  Tokens likely_;
  size_t prompt_size_ = 0;
  /// Where a recurrent model's state is saved: at the end of the prompt, and where it parts from earlier ones.
  std::vector<size_t> save_points_;
};

}  // namespace pipit::engine
