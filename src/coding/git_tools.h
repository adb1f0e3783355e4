#pragma once

#include "coding/journal.h"

namespace pipit::coding {

Task<ToolResult> git_status(Project& project);
/// The changes since the last commit, new files included, in about `max_bytes`.
Task<ToolResult> git_diff(Project& project, size_t max_bytes);
/// Commits the files that are as the agent left them, in this run or an earlier one, and hold nothing of the user's.
Task<ToolResult> git_commit(Project& project, Journal& journal, std::string message);

}  // namespace pipit::coding
