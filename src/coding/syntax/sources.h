#pragma once

#include "coding/project.h"
#include "coding/syntax/references.h"

namespace pipit::coding {

/// No search for a name or a module parses more files.
inline constexpr size_t kMaxFilesParsed = 2000;
inline Failure too_many_to_parse() { return {"Over 2,000 files would have to be parsed."}; }

/// Parses the files that have the name, and those that may pass it on without having it. The files that have it and are
/// not Python, JavaScript or TypeScript are added to `others`. It fails if code that has the name cannot be followed.
Task<Result<Sources>> sources_with(Project& project, std::string name, std::vector<std::string>& others);

using Trees = std::vector<std::shared_ptr<const SyntaxTree>>;

/// The files that still use, or may use, a definition of this name, which is gone since some files were as `before`.
Task<Result<Names>> users_of_removed(Project& project, std::string name, Trees before);

}  // namespace pipit::coding
