#pragma once

#include <map>
#include <optional>
#include <string>

#include "coding/recorder.h"
#include "coding/test_report.h"

namespace pipit::coding {

/// What the tests say about a run's changes.
struct Verdict {
  TestReport report;
  /// Failures that the run caused, or was meant to cure.
  std::vector<std::string> blamed;
  std::vector<std::string> already_failing;
};

/// Runs the project's tests, and remembers what they gave for each state of the files.
class Tester {
 public:
  /// Reads the options `task`, `runner`, `write`, `tests`, `plan` and `testTimeout`.
  Tester(Project& project, Recorder& recorder, const Json& options);

  bool is_allowed() const { return allowed_; }
  Task<bool> has_tests();
  /// The command that a person would type. Empty until tests have been found.
  std::string command() const;

  /// The `run_tests` tool.
  Task<ToolResult> run_tool(std::string args);
  /// Notes which tests fail before the first write.
  Task<> take_baseline();
  /// Judges the files as they are now, running every test unless that was done.
  Task<Verdict> verify();

  /// The full run of the files as they are now, if there was one.
  const TestReport* current() const;
  Verdict judge(const TestReport& report) const;
  /// Whether any full run has had a failure that may be in this file.
  bool has_failed_in(std::string_view path) const;

 private:
  Task<TestReport> run(std::string_view purpose, std::vector<std::string> args = {});
  Task<TestReport> run_framework(std::string framework, std::vector<std::string> args);

  Project& project_;
  Recorder& recorder_;
  std::string task_;
  std::string own_command_;
  bool allowed_;
  double timeout_;
  bool refused_ = false;
  std::vector<std::string> frameworks_;
  /// The state of the files when frameworks were last looked for.
  std::optional<std::string> searched_;
  std::map<std::string, TestReport> reports_;
};

/// A report as a model is shown it.
std::string describe(const TestReport& report);

}  // namespace pipit::coding
