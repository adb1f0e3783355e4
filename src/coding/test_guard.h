#pragma once

#include <string_view>

namespace pipit::coding {

struct TestChange {
  std::string_view path;
  /// Plain texts. `before` is empty for a new file.
  std::string_view before;
  std::string_view after;
  /// A test that this file may hold is failing.
  bool failing = false;
};

/// Whether a file is a test, or can decide which tests run.
bool bears_on_tests(std::string_view path);

/// Whether a change could make tests pass without mending the code, when the task does not ask for it.
/// Adding tests to a file whose tests pass is fine, and so is following a rename that the task asks for.
bool weakens_tests(const TestChange& change, std::string_view task);

}  // namespace pipit::coding
