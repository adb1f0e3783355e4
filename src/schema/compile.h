#pragma once

#include <map>

#include "base/json.h"
#include "base/result.h"

namespace pipit {

/// For each node that has a `$ref`, the node that it points to.
using References = std::map<const Json*, const Json*>;

/// Checks that every keyword of a schema is well formed and can be honoured, and resolves its references.
Result<References> compile_schema(const Json& document);

}  // namespace pipit
