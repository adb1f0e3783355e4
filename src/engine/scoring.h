#pragma once

#include "engine/session.h"
#include "engine/vocabulary.h"

namespace pipit::engine {

struct ScoringRequest {
  /// Ready for `Vocabulary::encode`, which gives `prompt_tokens`.
  std::string prompt;
  Tokens prompt_tokens;
  std::vector<std::string> candidates;
  /// Texts that the next request will score. They are read as far as the candidates' passes have room.
  std::vector<std::string> drafts;
  /// The tokens that probability is shared among, beside the prompt's and the candidates'. Empty for all.
  Tokens likely;
  bool first_token_only = false;
};

/// The probabilities of texts that might follow a prompt. Short candidates share one pass, as a tree.
///
/// A candidate is tokenised together with the prompt, so its first token may swallow the prompt's last (a space,
/// say). All are then scored from before that token, given that the text up to the prompt's end is written.
class Scoring {
 public:
  Scoring(Vocabulary& vocabulary, Session& session, ScoringRequest request);

  /// Runs one pass at most. Returns true once every candidate is scored.
  bool step();
  std::vector<std::vector<float>> log_probabilities() const;
  size_t cached_tokens() const { return cached_tokens_; }
  /// The context that the longest candidate needs.
  size_t longest() const;

 private:
  struct Candidate {
    /// Its tokens after the stem.
    Tokens tokens;
    /// How many of them spell only the prompt's text.
    size_t of_prompt = 0;
    std::vector<float> scores;
    bool done() const { return scores.size() == tokens.size(); }
  };

  bool read_known_logits();
  void advance();

  Session& session_;
  Tokens stem_;
  /// The tokens after the stem that agree with the prompt's text. Empty when the stem is the whole prompt.
  Tokens agreeing_;
  std::optional<float> agreeing_score_;
  std::vector<Candidate> candidates_;
  /// Their tokens after the stem.
  std::vector<Tokens> drafts_;
  size_t cached_tokens_ = 0;
};

}  // namespace pipit::engine
