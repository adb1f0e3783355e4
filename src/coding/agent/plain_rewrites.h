#pragma once

#include "coding/agent/rewrite.h"

namespace pipit::coding {

// The rewriters that need no model.

/// "Set LIMIT to 7".
Task<Texts> set_value(Steering& steering, const Focus& focus, RewriteRequest request);
/// "Use TAX_RATE in total", when the function spells out that constant's value.
Task<Texts> use_constant(Steering& steering, const Focus& focus, RewriteRequest request);
/// "Pass order.currency", to a function that the task has given one more parameter.
Task<Texts> pass_argument(Steering& steering, const Focus& focus, RewriteRequest request);

}  // namespace pipit::coding
