#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace pipit::coding {

struct TestArguments {
  std::vector<std::string> all;
  /// Those that name a file, which must be inside the project.
  std::vector<std::string> paths;
};

/// Splits what a model gave `run_tests`. It lets through only options that choose tests or shape the report.
Result<TestArguments> read_test_arguments(std::string_view text);

}  // namespace pipit::coding
