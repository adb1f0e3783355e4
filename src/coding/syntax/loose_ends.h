#pragma once

#include "coding/syntax/tree.h"
#include "coding/words.h"

namespace pipit::coding {

// What a mistake leaves behind, and can be seen without running anything.

/// Whether a node is a name, and not that of a member.
bool is_variable(const Node& node);
/// Whether a variable or a member is assigned, declared or imported at this node.
bool is_written(const Node& name);

/// The variables that are given a value, or imported, inside a node, and that nothing inside it reads.
Names unread_in(const Node& scope);

/// Calls that `caller` could make to the functions which their file defines and never uses. Each has the names of its
/// parameters as arguments, so only those are given whose parameters `caller` has too.
std::vector<std::string> unmade_calls(const SyntaxTree& tree, const Node& caller);

/// The members that a file reads on `self` or `this`, and neither assigns nor defines.
Names unset_members(const SyntaxTree& tree);

}  // namespace pipit::coding
