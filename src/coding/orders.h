#pragma once

#include "coding/task_parts.h"

namespace pipit::coding {

/// The clauses of a part that must be taken for orders: all but questions, prohibitions, courtesies, and remarks that
/// give context for something else in the task.
std::vector<std::string> orders_in(const std::vector<TaskPart>& parts, size_t index);

/// Whether a repair of failing tests, which does nothing more, leaves an order undone. `Evidence` judges one with
/// names.
bool is_beyond_repair(std::string_view order);

}  // namespace pipit::coding
