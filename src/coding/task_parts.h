#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace pipit::coding {

/// One thing that a task asks for, in its own words. Parts say what to try: what was done is a matter of `Evidence`.
struct TaskPart {
  /// `talk` is a question, or anything else that does not read as an order. `file` deletes or moves one.
  enum class Kind { talk, change, fix_tests, rename, commit, file };

  Kind kind = Kind::talk;
  /// The order itself, and then with what the task says around it.
  std::string order;
  std::string text;
};

/// The places in `clauses_of(task)` at which a model says that a new order begins.
using Cuts = std::set<size_t>;

/// The whole of a task, in parts. One begins at each cut, and around what the runtime does by itself, such as a rename
/// or a commit, since that does nothing more. Never empty.
std::vector<TaskPart> parts_of_task(std::string_view task, const Cuts& cuts = {});

/// Adds the parts of a request that a plan was made for. One that orders nothing new amends an earlier part.
void add_plan_request(std::vector<TaskPart>& parts, std::vector<TaskPart> request);

}  // namespace pipit::coding
