#pragma once

#include "coding/edit.h"
#include "coding/project.h"
#include "coding/syntax/tree.h"

namespace pipit::coding {

// What runs when a module of Python or JavaScript loads.

/// A file that these rewrites give an import which leads back to it. Empty if there is none.
Task<std::string> caught_in_cycle(Project& project, const std::vector<Rewrite>& rewrites, Names paths);

/// Whether code above a top-level definition runs at load, and uses it or calls a function of the file.
bool is_used_before(const SyntaxTree& tree, const Node& definition, std::string_view name);

}  // namespace pipit::coding
