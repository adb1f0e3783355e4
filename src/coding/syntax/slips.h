#pragma once

#include <string>
#include <vector>

#include "coding/code_index.h"
#include "coding/syntax/tree.h"

namespace pipit::coding {

/// A few bytes that may have been written by mistake: an operator, a name, a constant, or a condition's sense.
struct Slip {
  struct Correction {
    std::string text;
    /// How often this is the mistake, before anything is known of the code's meaning. A place's add up to about one.
    double prior;
  };

  enum class Kind : uint8_t { condition, arithmetic, constant, name };

  Kind kind;
  const Node* node;
  /// A view of the file's bytes.
  std::string_view text;
  std::vector<Correction> corrections;

  bool reads_name() const;
  /// Whether a word is another than those that it has, and could exist: a variable must be one of the file's.
  bool may_become(std::string_view name, const SyntaxTree& tree) const;
};

/// The places on these lines, in order. Constants are also drawn from `evidence`, which is the test and its failure.
std::vector<Slip> slips_in(const SyntaxTree& tree, Chunk lines, std::string_view evidence);

}  // namespace pipit::coding
