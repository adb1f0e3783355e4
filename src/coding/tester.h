#pragma once

#include <map>
#include <optional>
#include <string>

#include "coding/recorder.h"
#include "coding/test_suites.h"
#include "coding/verdict.h"

namespace pipit::coding {

/// Runs the project's tests, and remembers what they gave for each state of the files.
class Tester {
 public:
  Tester(Project& project, Recorder& recorder, given::CodingInput options);

  bool is_allowed() const { return allowed_; }
  /// In milliseconds.
  double timeout() const { return timeout_; }
  Task<bool> has_tests();
  /// The command that a person would type. Empty until tests have been found.
  std::string command() const;

  /// The `run_tests` tool.
  Task<ToolResult> run_tool(std::string args);
  /// Notes how the tests do before the first write.
  Task<> take_baseline();
  /// A full run of the files as they are now. It is made afresh unless no file has been touched since the latest.
  Task<TestReport> verify();

  /// A run that is no step, sends no event and is not remembered: of one test, or with no name of all. It is approved
  /// as any is. It is stopped once it has taken several times as long as `usual`, since a try may loop for ever.
  Task<TestReport> probe(std::string test, const TestReport& usual, bool wants_coverage = false);

  /// The full run of the files as this run has left them, if there was one.
  const TestReport* current() const;
  /// Whether tests that a task is about failed before the run, and none does now.
  bool has_cured(const Aim& aim) const;
  Verdict judge(const TestReport& report, const Aim& aim) const;

 private:
  Task<TestReport> run(std::string_view purpose, std::vector<std::string> args = {});
  Task<TestReport> run_suite(const TestSuite& suite, std::vector<std::string> args, double timeout,
                             bool wants_coverage = false);
  std::string line_with(const std::vector<std::string>& args) const;
  Task<bool> is_approved(std::string_view purpose, std::vector<std::string> args);
  Task<> mask(TestReport& report);
  Task<std::string> stamp_of_files();

  Project& project_;
  Recorder& recorder_;
  std::string root_;
  std::string frameworks_;
  bool allowed_;
  double timeout_;
  bool refused_ = false;
  std::vector<TestSuite> suites_;
  /// The state of the files when suites were last looked for.
  std::optional<std::string> searched_;
  std::map<std::string, TestReport> reports_;
  /// Of the files after the latest full run.
  std::string stamp_;
};

/// A report as a model is shown it.
std::string describe(const TestReport& report);

}  // namespace pipit::coding
