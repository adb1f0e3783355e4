#pragma once

#include <string>
#include <vector>

#include "coding/task_parts.h"
#include "coding/toolbox.h"

namespace pipit::coding {

/// A clause of a task that nothing shows to have been carried out.
struct Gap {
  std::string clause;
  /// What it names, and the changes do not account for.
  std::vector<std::string> names;
  /// False for a question or a prohibition, whose names are only to be reported.
  bool is_owed = true;
};

struct Account {
  std::vector<Gap> gaps;
  /// The changes bear on something that the part names, or it names nothing.
  bool is_begun = true;
};

/// Which failing tests a part is to cure.
Aim aim_of(const TaskPart& part);

/// Holds each clause of a part against the run's diff, tests and commits, so the result does not depend on how the task
/// was split. It shows that what was named has changed, and not that the change is right.
Task<Account> account_for(CodingTools& tools, TaskPart part);

}  // namespace pipit::coding
