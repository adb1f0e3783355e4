#pragma once

#include <optional>
#include <string>

#include "coding/focus.h"

namespace pipit::coding {

/// One new function or method, whose name and parameters a task spells out.
struct Addition {
  std::string name;
  /// Its first line, or the start of that, indented as it will be.
  std::string signature;
  /// What goes before and after a method to make a class of it.
  std::string opening;
  std::string closing;
};

/// Nothing unless the task asks for that one definition in this file, and for no more.
std::optional<Addition> addition_to(const SourceFile& file, std::string_view task);

}  // namespace pipit::coding
