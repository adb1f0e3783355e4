#pragma once

#include <optional>

#include "engine/drafter.h"
#include "engine/grammar.h"
#include "engine/reply_text.h"
#include "engine/sampler.h"
#include "engine/session.h"
#include "engine/vocabulary.h"

namespace pipit::engine {

struct GenerationRequest {
  Tokens prompt;
  /// The prompt ends in a prefill, which may have cut short the token that the model would write.
  bool reopens_last_token = false;
  std::string grammar;
  std::vector<std::string> stops;
  std::vector<std::string> drafts;
  /// As outline.h describes.
  std::vector<std::string> outline;
  /// The tokens to choose among, beside the prompt's. Empty for all.
  Tokens likely;
  bool drafting = true;
  size_t max_tokens = 0;
  float temperature = 0;
  uint32_t seed = 0;
};

enum class Finish { kNotYet, kStop, kLength };

/// One reply, written a pass of the model at a time. Which tokens it holds never depends on what was drafted or
/// cached: those only decide which logits are already there when a choice needs them.
class Generation {
 public:
  Generation(const llama_model& model, Vocabulary& vocabulary, Session& session, GenerationRequest request);

  /// Writes on for as long as that needs no pass of the model.
  void write_known_tokens();
  /// Runs a pass for this reply alone.
  void advance();
  /// What it needs of a pass that so many `replies` share.
  Session::Path path(size_t replies) { return {tokens_, draft(replies)}; }
  TokenSpan tokens() const { return tokens_; }
  Finish finish() const { return finish_; }
  std::string take_text() { return text_.take(finish_ != Finish::kNotYet); }
  size_t cached_tokens() const { return cached_tokens_; }
  size_t new_tokens() const { return tokens_.size() - std::min(tokens_.size(), prompt_size_); }
  /// False while the prompt is being read.
  bool has_chosen() const { return has_chosen_; }

 private:
  void hold_back(Token token);
  void write_forced_text();
  void write(Token token);
  Tokens draft(size_t replies);
  Tokens draft_from_outline();

  Vocabulary& vocabulary_;
  Session& session_;
  /// The prompt and the reply so far.
  Tokens tokens_;
  size_t prompt_size_;
  size_t max_size_;
  size_t cached_tokens_ = 0;
  std::optional<Grammar> grammar_;
  Sampler sampler_;
  std::optional<Drafter> drafter_;
  std::vector<std::string> outline_;
  /// The reply so far, for the outline.
  std::string written_;
  ReplyText text_;
  /// The last token of known text. The model chooses among `choices_`: it, and the legal tokens that extend it.
  std::optional<Token> held_;
  Tokens choices_;
  /// Bytes of the next token that belong to the prefill.
  size_t reopened_bytes_ = 0;
  bool has_chosen_ = false;
  Finish finish_ = Finish::kNotYet;
};

}  // namespace pipit::engine
