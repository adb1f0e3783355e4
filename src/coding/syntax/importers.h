#pragma once

#include "coding/edit.h"
#include "coding/project.h"
#include "coding/syntax/specifiers.h"

namespace pipit::coding {

// Both follow the imports of Python, JavaScript and TypeScript, and fail if a possible importer does not parse.

/// The other files that import a file.
Task<Result<Names>> importers_of(Project& project, std::string path);

/// The changes that keep every import of a file working once it has moved, and its own. Paths are those after the move.
Task<Result<std::vector<Rewrite>>> imports_after(Project& project, FileMove move);

}  // namespace pipit::coding
