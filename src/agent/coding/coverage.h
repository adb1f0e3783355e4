#pragma once

#include "coding/task_parts.h"
#include "coding/toolbox.h"

namespace pipit::coding {

/// Whether there is only one way to do it: it is a commit, or sets a name to a number.
bool is_exact(const TaskPart& part);

/// Whether the run's commits and changed lines show a part of the task being done. It knows only that the things which
/// the part names were changed, and not whether rightly. A part that names nothing is shown by any change.
Task<bool> shows_done(CodingTools& tools, TaskPart part);

}  // namespace pipit::coding
