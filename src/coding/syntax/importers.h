#pragma once

#include "coding/edit.h"
#include "coding/project.h"
#include "coding/syntax/specifiers.h"
#include "coding/syntax/tree.h"

namespace pipit::coding {

/// Where a file names a module. In `from shop import cart`, both names may be one.
struct Import {
  const Node* node;
  std::string specifier;
};

std::optional<Import> import_at(const Node& node);

// These two follow the imports of Python, JavaScript and TypeScript, and fail if a possible importer does not parse.

/// The other files that import a file.
Task<Result<Names>> importers_of(Project& project, std::string path);

/// The changes that keep every import of a file working once it has moved, and its own. Paths are those after the move.
Task<Result<std::vector<Rewrite>>> imports_after(Project& project, FileMove move);

}  // namespace pipit::coding
