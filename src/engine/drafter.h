#pragma once

#include <array>

#include "engine/runtime.h"

namespace pipit::engine {

/// Guesses how a reply goes on, from what followed its latest tokens elsewhere: in the prompt, in the reply itself,
/// or in texts that it is likely to copy. One pass checks a whole guess.
class Drafter {
 public:
  Drafter();
  void add_source(Tokens tokens) { sources_.push_back(std::move(tokens)); }

  /// The tokens that are likely enough to follow `text` to be worth their place in a pass,
  /// which so many `replies` share.
  Tokens draft(TokenSpan text, size_t limit, size_t replies) const;
  /// Learns how far this reply copies, from the model's choice after `text`.
  void observe(TokenSpan text, Token chosen);

 private:
  struct Match {
    size_t length = 0;
    TokenSpan following;
  };
  struct Record {
    float right;
    float total;
  };

  Match longest_match(TokenSpan text) const;
  static size_t grade(size_t match_length);

  std::vector<Tokens> sources_;
  /// How often a match has foretold the next token, by its `grade`.
  std::array<Record, 6> records_;
};

}  // namespace pipit::engine
