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

/// What a task says of the tests that it is to cure.
struct Aim {
  std::string task;
  /// It was read as being about the failing tests, whichever they are.
  bool is_all = false;
};

/// Whether it was read so, or has the words for it.
bool is_about_failing_tests(const Aim& aim);

/// Compares a full run with the one before the first write, which is null if there was none.
Verdict judge_tests(const TestReport* baseline, const TestReport& now, const Aim& aim);

/// The failures of `now` that `earlier` did not have.
std::vector<std::string> new_failures(const std::vector<std::string>& earlier, const std::vector<std::string>& now);

/// Those of these failing tests that the task is about.
std::vector<std::string> tests_meant_by(const Aim& aim, const std::vector<std::string>& failing);

}  // namespace pipit::coding
