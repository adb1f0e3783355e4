#pragma once

#include <string>
#include <vector>

#include "memory/propose/ranking.h"

namespace pipit::memory {

/// Sets `proposals` and `none` of `Recollection` in bindings/memory/types.ts. `read` names more tools to read.
void propose(const Query& query, const std::vector<std::string>& read, const Store& store, Catalogue& catalogue,
             Object& recollection);

}  // namespace pipit::memory
