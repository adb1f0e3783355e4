#pragma once

#include <string_view>

namespace pipit::coding {

struct TestChange {
  std::string_view path;
  /// Plain texts. `before` is as the run found the file, and is empty for a new one.
  std::string_view before;
  std::string_view after;
  bool project_has_tests = true;
};

/// Whether a change alters an existing test, or what decides which tests run. Adding tests does neither.
bool changes_tests(const TestChange& change);
/// Whether a change of unknown content to this file could.
bool bears_on_tests(std::string_view path);

}  // namespace pipit::coding
