#include "coding/test_report.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/report_formats.h"

namespace pipit::coding {

std::vector<std::string> TestReport::failing() const {
  std::vector<std::string> names;
  for (const TestCase& test : cases) {
    if (test.outcome == TestCase::Outcome::failed) names.push_back(test.name);
  }
  return names;
}

size_t TestReport::passes() const { return std::ranges::count(cases, TestCase::Outcome::passed, &TestCase::outcome); }

TestReport read_test_output(const TestOutput& given, std::string_view root) {
  const std::string output = plain_text(given.output);
  std::optional<TestReport> read =
      read_report(given.owes_report || !given.report.empty() ? plain_text(given.report) : output);
  const bool is_structured = read.has_value();
  TestReport report = std::move(read).value_or(TestReport());
  const std::string prefix = concat({root, "/"});
  for (TestCase& test : report.cases) test.name = replace_all(test.name, prefix, "");
  if (!report.output.empty() || (is_structured && output.empty())) {
    report.output +=
        concat({std::to_string(report.failing().size()), " failed, ", std::to_string(report.passes()), " passed\n"});
  }
  report.output += output;

  const bool names_failure = !report.failing().empty();
  if (given.exit_code != 0 && !names_failure) {
    report.cases.push_back({std::string(kUnnamedFailure), TestCase::Outcome::failed, "", true});
  }
  if (given.exit_code != 0 || names_failure) {
    report.state = TestReport::State::failed;
    report.is_complete = report.is_complete && names_failure && given.goes_past_failures;
  } else {
    const bool has_passed = is_structured ? report.passes() > 0 : !given.owes_report;
    report.state = has_passed ? TestReport::State::passed : TestReport::State::no_tests;
  }
  return report;
}

}  // namespace pipit::coding
