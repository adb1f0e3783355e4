#pragma once

#include "engine/vocabulary.h"

namespace pipit::engine {

/// Chooses the rows of the output layer for a reply that mostly picks from its prompt and copies it.
class LikelyTokens {
 public:
  explicit LikelyTokens(const Vocabulary& vocabulary);

  /// The commonest tokens, all that are not words, and those that spell a part of `said` in any letter case.
  /// None unless `said` is ASCII, since the common tokens of other scripts are spread over the whole vocabulary.
  Tokens after(std::string_view said) const;

 private:
  Tokens always_;
  /// For each token, the hash of its text in lower case, less a space or a mark at its start.
  std::vector<uint32_t> hashes_;
};

}  // namespace pipit::engine
