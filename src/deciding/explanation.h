#pragma once

#include "deciding/weigher.h"

namespace pipit::deciding {

/// `Explanation` in bindings/agent/explanation.ts.
Json explain(const Weighing& weighing);

}  // namespace pipit::deciding
