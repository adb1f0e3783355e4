#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace pipit::coding {

/// A program and its arguments, split and unquoted as a shell would. What only a shell could do, such as a pipe or a
/// variable, is refused.
Result<std::vector<std::string>> split_command(std::string_view line);

}  // namespace pipit::coding
