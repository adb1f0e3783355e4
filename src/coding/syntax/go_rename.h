#pragma once

#include "coding/syntax/rename.h"

namespace pipit::coding {

/// What renaming a Go function, type, constant, variable, method or field takes. `paths` are the files that have the
/// name. Types are not followed, so a name that the project declares twice is asked about.
Task<Result<RenamePlan>> plan_go_rename(Project& project, Renaming renaming, std::vector<std::string> paths);

}  // namespace pipit::coding
