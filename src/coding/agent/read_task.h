#pragma once

#include "agent/model.h"
#include "coding/task_parts.h"
#include "effects/coding.h"

namespace pipit::coding {

/// The parts of a run's task, or of the requests that its plan was made for. The reader says where requests begin and
/// what each does, and the nearest solved case what it is about. Only a run that `is_steered` loads a reader for that,
/// and asks its model if there is none to be had. Otherwise the clauses stay unread.
Task<std::vector<TaskPart>> read_task(Model& model, given::CodingInput options, bool is_steered);

}  // namespace pipit::coding
