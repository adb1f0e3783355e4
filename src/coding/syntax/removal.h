#pragma once

#include "coding/code_index.h"
#include "coding/syntax/tree.h"
#include "coding/words.h"

namespace pipit::coding {

// Each gives a file's text with something taken out.

/// The blank lines on one side go with them.
std::string without_lines(const SyntaxTree& tree, Chunk lines);
/// An import that is left with no name goes whole.
std::string without_imports(const SyntaxTree& tree, const Names& names);
/// From `module.exports = { ... }`, `export { ... }` or `__all__`.
std::string without_export_of(const SyntaxTree& tree, std::string_view name);

}  // namespace pipit::coding
