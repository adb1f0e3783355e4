#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace pipit {

/// Takes out of a schema whatever keeps it from compiling, and says what that was and where. The rest accepts at least
/// what the whole did. It is for tools that the app cannot correct, and whose server checks their arguments itself.
std::vector<std::string> relax_schema(Json& document);

}  // namespace pipit
