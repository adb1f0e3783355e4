#pragma once

#include <optional>

#include "coding/edit.h"
#include "coding/focus.h"
#include "coding/task_parts.h"

namespace pipit::coding {

/// A definition's way to another file, which needs no model.
struct Move {
  std::string name;
  /// The new home first.
  std::vector<Rewrite> rewrites;
};

/// The move that a task asks for: it names one definition and one file that lacks it, and either says "move" or names
/// the files that hold equal copies. Nothing if it asks for none. It fails if the move could break other code.
Task<Result<std::optional<Move>>> plan_move(Project& project, const TaskPart& part, const Focus& focus);

/// Whether a clause that names no other code only says what a move does anyway.
bool goes_with_move(const Clause& clause);

}  // namespace pipit::coding
