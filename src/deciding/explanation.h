#pragma once

#include "deciding/weigher.h"
#include "effects/model_output.h"

namespace pipit::deciding {

results::Explanation explain(const Weighing& weighing);

}  // namespace pipit::deciding
