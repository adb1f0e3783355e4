#pragma once

#include "coding/syntax/tree.h"
#include "coding/words.h"

namespace pipit::coding {

// What a mistake leaves behind, and can be seen without running anything.

/// The variables that are given a value, or imported, inside a node, and that nothing inside it reads.
Names unread_in(const Node& scope);

/// The members that a file reads on `self` or `this`, and neither assigns nor defines.
Names unset_members(const SyntaxTree& tree);

}  // namespace pipit::coding
