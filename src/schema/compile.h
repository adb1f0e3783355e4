#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/json.h"
#include "base/result.h"

namespace pipit {

/// For each node that has a `$ref`, the node that it points to.
using References = std::map<const Json*, const Json*>;

/// Checks that every keyword of a schema is well formed and can be honoured, and resolves its references.
Result<References> compile_schema(const Json& document);

/// What keeps a schema from compiling.
struct Flaw {
  const Json* node;
  /// Empty when the node as a whole is at fault.
  std::string keyword;
  /// The node's, as a JSON pointer.
  std::string place;
  std::string problem;
};

/// The first flaw. With `refuses_negation`, so is any keyword that accepts less when a schema in it accepts more.
std::optional<Flaw> find_flaw(const Json& document, bool refuses_negation);

}  // namespace pipit
