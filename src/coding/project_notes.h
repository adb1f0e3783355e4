#pragma once

#include <string>

#include "coding/project.h"

namespace pipit::coding {

/// What a project's AGENTS.md files tell an agent. They are words for the model, and allow nothing.
class ProjectNotes {
 public:
  /// Reads the option `agentsFile`.
  ProjectNotes(Project& project, given::CodingInput options) : project_(project), is_on_(options.agents_file(true)) {}

  /// The notes for a file that have not been given yet: those at the top, and then of each folder down to its own. Each
  /// is cut to `max_bytes`, with a notice.
  Task<std::string> take_for(std::string path, size_t max_bytes);

 private:
  Project& project_;
  const bool is_on_;
  Names visited_;
};

}  // namespace pipit::coding
