#pragma once

#include "coding/focus.h"

namespace pipit::coding {

/// The statement at the top of a file that defines a name, or null.
const Node* definition_in(const SourceFile& file, std::string_view name);
/// With the comments above it.
Chunk extent_of(const SyntaxTree& tree, const Node& statement);

/// A file's text without a definition's lines, the imports that only they used, and its export if it has a name.
Task<std::string> without_definition(Host& host, SourceFile file, Chunk lines, std::string exported_name);

}  // namespace pipit::coding
