#pragma once

#include <string>
#include <vector>

#include "coding/project.h"

namespace pipit::coding {

/// Tests that one command runs.
struct TestSuite {
  /// The `framework` and `runner` of a `TestRequest`.
  std::string framework;
  std::string runner;
  /// What a person would type.
  std::string command;
  /// What comes before any arguments of the model's.
  std::vector<std::string> options;
  /// With those options, one failure keeps no other test from running.
  bool goes_past_failures = true;
  /// For unittest, whose own discovery misses folders that are not packages.
  std::vector<std::string> files;
};

/// The suite that a `test` script of package.json runs.
TestSuite suite_of_script(std::string_view script);

/// The project's suites, among the `frameworks` that its workspace can run.
Task<std::vector<TestSuite>> find_suites(Project& project, std::string frameworks);

/// The arguments that run one test of a report alone. None where the runner has no such arguments.
std::vector<std::string> arguments_for(const TestSuite& suite, std::string_view test);

}  // namespace pipit::coding
