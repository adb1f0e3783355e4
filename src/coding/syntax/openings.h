#pragma once

#include <string>
#include <vector>

#include "coding/code_index.h"
#include "coding/syntax/tree.h"

namespace pipit::coding {

/// Where a statement could be missing.
struct Opening {
  /// The statement that it would go before or after, or the block when that is empty.
  const Node* node;
  size_t line;
  std::string indent;
  /// The block has no statement, or only `pass`, which is then on this line.
  bool is_empty = false;
};

std::vector<Opening> openings_in(const SyntaxTree& tree, Chunk lines);

/// Whether a node stands in a block, or in a case of a switch.
bool is_statement(const Node& node);

}  // namespace pipit::coding
