#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace pipit::coding {

struct TestReport {
  /// `not_run`: they could not be started, and `output` says why.
  enum class State { passed, failed, no_tests, not_run, denied };

  State state = State::no_tests;
  /// Never empty after a failure: `kUnnamedFailure` stands in when the output names no test.
  std::vector<std::string> failing;
  size_t passes = 0;
  std::string output;

  bool failed() const { return state == State::failed; }
  bool ran() const { return state == State::passed || state == State::failed; }
};

inline constexpr std::string_view kUnnamedFailure = "the test command";

/// Reads what pytest, unittest, node:test, Jest, Vitest, `go test` or `cargo test` printed.
TestReport read_test_output(std::string_view output, int exit_code, bool is_pytest);

/// The failures of `now` that `earlier` did not have.
std::vector<std::string> new_failures(const TestReport& earlier, const TestReport& now);

/// Those of these failing tests that the task is about.
std::vector<std::string> tests_meant_by(std::string_view task, const std::vector<std::string>& failing);

struct TestArguments {
  std::vector<std::string> all;
  /// Those that name a file, which must be inside the project.
  std::vector<std::string> paths;
};

/// Splits what a model gave `run_tests`. It lets through only options that choose tests or shape the report.
Result<TestArguments> read_test_arguments(std::string_view text);

}  // namespace pipit::coding
