#pragma once

#include "engine/grammar.h"
#include "engine/logits.h"

namespace pipit::engine {

/// Chooses a reply's tokens: the most likely at temperature 0, and otherwise a draw from the likely ones.
class Sampler {
 public:
  Sampler(float temperature, uint32_t seed);

  Token among(const Logits& logits, Tokens tokens);
  /// Any token that `grammar` allows, if there is one. `LLAMA_TOKEN_NULL` when it allows none.
  Token next(const Logits& logits, const Grammar* grammar);

  bool is_greedy() const { return !draw_; }

 private:
  /// Null at temperature 0.
  llama_sampler_ptr draw_;
  /// How far under the best a logit may be, and still be drawn.
  float reach_;
};

}  // namespace pipit::engine
