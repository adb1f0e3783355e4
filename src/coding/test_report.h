#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pipit::coding {

struct TestCase {
  enum class Outcome { passed, failed, skipped };

  std::string name;
  Outcome outcome = Outcome::passed;
  /// Why it failed, where the report tells apart failures under one name.
  std::string symptom;
  /// It is no test, but a file, a package or the whole command that failed.
  bool is_container = false;
};

/// For each file, how often each line ran. Lines count from zero.
using Coverage = std::map<std::string, std::map<size_t, double>>;

struct TestReport {
  /// `not_run`: they could not be started, and `output` says why.
  enum class State { passed, failed, no_tests, not_run, denied };

  State state = State::no_tests;
  /// A failed run has at least one failure: `kUnnamedFailure` stands in when the report names none.
  std::vector<TestCase> cases;
  /// For a reader, and never for judging.
  std::string output;
  /// The runner is known to have reached every test.
  bool is_complete = true;
  double milliseconds = 0;
  /// Empty unless it was asked for, and the runner could tell.
  Coverage coverage;

  bool failed() const { return state == State::failed; }
  bool ran() const { return state == State::passed || state == State::failed; }
  std::vector<std::string> failing() const;
  size_t passes() const;
};

inline constexpr std::string_view kUnnamedFailure = "the test command";

/// What a runner gave.
struct TestOutput {
  int exit_code = 0;
  std::string output;
  /// JUnit XML, TAP, or the JSON of Jest, Vitest, Mocha, `go test` or `cargo test`.
  std::string report;
  /// The runner is a known one, so a missing report means that it ended early.
  bool owes_report = false;
  /// It was started so that one failure keeps no other test from running.
  bool goes_past_failures = false;
};

/// Reads the structured report. Without one, only the exit code counts. `root` is left out of names.
TestReport read_test_output(const TestOutput& given, std::string_view root);

}  // namespace pipit::coding
