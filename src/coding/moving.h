#pragma once

#include <optional>

#include "coding/focus.h"
#include "coding/task_parts.h"

namespace pipit::coding {

/// A definition's way to another file, which needs no model.
struct Move {
  struct Rewrite {
    std::string path;
    std::string before;
    std::string after;
  };

  std::string name;
  /// The new home first.
  std::vector<Rewrite> rewrites;
};

/// The move that a task asks for: it names one definition and one file that lacks it, and either says "move" or names
/// the files that hold equal copies. Nothing if it asks for none, or if the definition needs more of its old file than
/// imports.
Task<std::optional<Move>> plan_move(Project& project, const TaskPart& part, const Focus& focus);

}  // namespace pipit::coding
