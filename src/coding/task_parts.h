#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pipit::coding {

/// One thing that a task asks for, in its own words.
struct TaskPart {
  /// `talk` is a question, or anything else that is no order.
  enum class Kind { talk, change, fix_tests, rename, commit };

  Kind kind = Kind::talk;
  /// The order itself, and then with what the task goes on to say about it.
  std::string order;
  std::string text;
};

/// Splits a task where a new order begins. Never empty.
std::vector<TaskPart> parts_of_task(std::string_view task);

/// The parts of what a plan was made for. A later request that orders nothing new amends an earlier part.
std::vector<TaskPart> parts_of_requests(const std::vector<std::string>& requests);

/// The file names and the names that could only be code.
std::vector<std::string> code_names_in(std::string_view text);

}  // namespace pipit::coding
