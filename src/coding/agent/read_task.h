#pragma once

#include "agent/model.h"
#include "coding/task_parts.h"

namespace pipit::coding {

/// The parts of a run's task, or of the requests that its plan was made for. `splitter` is a model that takes a
/// grammar, or null. It says where orders begin, and can only choose among the task's own clauses.
Task<std::vector<TaskPart>> read_task(const Json& options, Model* splitter);

}  // namespace pipit::coding
