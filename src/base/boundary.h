#pragma once

#include <functional>
#include <string>

#include "base/json.h"

namespace pipit {

/// Does `work` for a binding, and returns `{"value": ...}` or `{"error": {"code", "message"}}`.
/// No exception crosses into JavaScript: `unwrap` in bindings/boundary.ts turns the second form into a `PipitError`.
std::string guarded(const std::function<Json()>& work);

/// Reads JSON that `encode` in bindings/boundary.ts wrote. Throws when it nests too deeply.
Json decode(std::string_view text);

}  // namespace pipit
