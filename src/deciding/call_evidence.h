#pragma once

#include "deciding/binding.h"

namespace pipit::deciding {

/// Measures how sure the values of a binding are, and what the calls that it makes have in common with others.
void weigh_calls(Evidence& evidence, const Hearing& hearing, const Proposals& proposals, const Binding& binding,
                 std::span<const ToolCall> calls);

}  // namespace pipit::deciding
