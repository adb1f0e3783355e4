#pragma once

#include "coding/edit.h"
#include "coding/sites.h"

namespace pipit::coding {

/// The changes for a part that only orders definitions removed, as "Remove Cart.dump and the OldCache class" does.
/// It is read word for word, and there are none for a part such as "Remove the logging from save". It fails if a name
/// has several definitions, or one that cannot be taken out by itself.
Task<Result<std::vector<Rewrite>>> plan_removal(Host& host, const TaskPart& part, const Focus& focus,
                                                MayChange may_change);

}  // namespace pipit::coding
