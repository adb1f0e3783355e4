#include "agent/memory/guidance.h"

namespace pipit {

Task<std::optional<Decision>> consult_memory(Model& /*model*/, Transcript& /*transcript*/, Question& /*question*/,
                                             const Json& /*recollection*/) {
  co_return std::nullopt;
}

}  // namespace pipit
