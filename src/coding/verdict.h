#pragma once

#include "coding/test_report.h"

namespace pipit::coding {

/// What the tests say about a run's changes.
struct Verdict {
  TestReport report;
  /// Failures that the run caused, or was meant to cure.
  std::vector<std::string> blamed;
  std::vector<std::string> already_failing;
  /// Tests that ran before the run's changes, and no longer do.
  std::vector<std::string> lost;
  /// Every test that passed before has run and passed again, at least one ran, and nothing is blamed.
  bool is_proved = false;
};

/// Compares a full run with the one before the first write, which is null if there was none.
Verdict judge_tests(const TestReport* baseline, const TestReport& now, std::string_view task);

/// The failures of `now` that `earlier` did not have.
std::vector<std::string> new_failures(const std::vector<std::string>& earlier, const std::vector<std::string>& now);

/// Those of these failing tests that the task is about.
std::vector<std::string> tests_meant_by(std::string_view task, const std::vector<std::string>& failing);

}  // namespace pipit::coding
