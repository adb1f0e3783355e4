#pragma once

#include <string>
#include <vector>

#include "coding/focus.h"

namespace pipit::coding {

/// A new function or method.
struct Addition {
  std::string name;
  /// Its first line, or the start of that, indented as it will be.
  std::string signature;
  /// Its class, or empty.
  std::string owner;
};

/// The definitions that a task spells out as `name(a, b)`, and that no file of the focus has or calls.
std::vector<Addition> additions_to(const SourceFile& file, const Focus& focus, std::string_view task);

/// The member of a class that stands last in the file, or null.
const Part* last_member(const SourceFile& file, std::string_view owner);

/// A definition that takes these parameters, or with none, those that the model chooses. `owner` may be empty.
Addition addition_of(const SourceFile& file, std::string_view owner, std::string_view name,
                     std::string_view parameters);

/// What the model goes on from when it changes a function: up to the bracket, or with the parameters if the task
/// spells out more of them than it has.
std::string opening_for(const Part& function, std::string_view code, std::string_view task);

}  // namespace pipit::coding
