#include "coding/tester.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "coding/bytes.h"
#include "coding/test_arguments.h"
#include "coding/words.h"
#include "effects/coding_output.h"
#include "prompt/transcript.h"

namespace pipit::coding {
namespace {

using State = TestReport::State;

constexpr double kDefaultTimeoutMs = 120'000;
constexpr size_t kShownOutputBytes = 4000;
constexpr int kPytestFoundNothing = 5;

void merge(TestReport& total, const TestReport& part) {
  if (!total.failed() && part.state != State::no_tests && (part.failed() || total.state != State::passed)) {
    total.state = part.state;
  }
  total.cases.insert(total.cases.end(), part.cases.begin(), part.cases.end());
  total.output += part.output;
  total.is_complete = total.is_complete && part.is_complete;
  total.milliseconds += part.milliseconds;
  total.coverage.insert(part.coverage.begin(), part.coverage.end());
}

/// `TestOutput.coverage` in bindings/coding/workspace.ts.
Coverage read_coverage(const Json& files) {
  Coverage coverage;
  for (const auto& [path, lines] : files.items()) {
    for (const auto& [line, count] : lines.items()) {
      if (count.is_number() && count > 0) coverage[path][leading_number(line) - 1] = count.get<double>();
    }
  }
  return coverage;
}

/// Of several suites, the one that a model's arguments are for.
std::string_view frameworks_for(std::string_view args) {
  if (contains_any(args, ".py|-k|-m ")) return "pytest|unittest";
  if (contains_any(args, "-run|./...")) return "go";
  return "npm";
}

double read_timeout(const Json& option) {
  if (option.is_null()) return kDefaultTimeoutMs;
  const double timeout = option.is_number() ? option.get<double>() : 0;
  if (timeout < 1 || timeout > 1e9) fail("invalid-option", "testTimeout must be a number of milliseconds.");
  return timeout;
}

}  // namespace

Tester::Tester(Project& project, Recorder& recorder, given::CodingInput options)
    : project_(project),
      recorder_(recorder),
      root_(options.project()),
      frameworks_(join(options.runner().frameworks(), "|")),
      timeout_(read_timeout(options.test_timeout().value)) {
  const auto runner = options.runner();
  const bool may_execute = options.tests() || options.write();
  allowed_ = runner && (runner.sandboxed() || (may_execute && !options.plan()));
  if (const std::string& own = runner.command(); !own.empty())
    suites_.push_back({"command", suite_of_script(own).runner == "node" ? "node" : "", own, {}, false});
}

Task<bool> Tester::has_tests() {
  const bool is_given = !suites_.empty() && suites_[0].framework == "command";
  // The run may have written the first test of a kind.
  if (allowed_ && !is_given && std::exchange(searched_, recorder_.state()) != recorder_.state()) {
    suites_ = co_await find_suites(project_, frameworks_);
  }
  co_return allowed_ && !suites_.empty();
}

std::string Tester::command() const {
  std::vector<std::string> commands;
  commands.reserve(suites_.size());
  for (const TestSuite& suite : suites_) commands.push_back(suite.command);
  return join(commands, " && ");
}

Task<ToolResult> Tester::run_tool(std::string args) {
  Result<TestArguments> arguments = read_test_arguments(args);
  if (!arguments) co_return arguments.failure();
  for (const std::string& path : arguments->paths) {
    const Result<Place> place = co_await project_.locate(path);
    if (!place) co_return place.failure();
  }
  const TestReport report = co_await run("step", std::move(arguments->all));
  if (report.state == State::denied) co_return denied("running the tests");
  if (report.state == State::not_run) co_return Failure{report.output};
  co_return describe(report);
}

Task<> Tester::take_baseline() {
  if (recorder_.state().empty() && current() == nullptr && !refused_) co_await run("baseline");
  co_return {};
}

Task<TestReport> Tester::verify() {
  const TestReport* known = current();
  if (known != nullptr && known->ran() && stamp_ == co_await stamp_of_files()) co_return *known;
  co_return refused_ ? TestReport{State::denied} : co_await run("verify");
}

const TestReport* Tester::current() const {
  const auto found = reports_.find(recorder_.state());
  return found == reports_.end() ? nullptr : &found->second;
}

bool Tester::has_cured(const Aim& aim) const {
  const auto baseline = reports_.find("");
  return baseline != reports_.end() && current() != nullptr && !judge(baseline->second, aim).blamed.empty() &&
         judge(*current(), aim).blamed.empty();
}

Verdict Tester::judge(const TestReport& report, const Aim& aim) const {
  const auto baseline = reports_.find("");
  return judge_tests(baseline == reports_.end() ? nullptr : &baseline->second, report, aim);
}

Task<std::string> Tester::stamp_of_files() {
  std::string stamp = recorder_.state();
  for (const auto& [path, version] : co_await project_.versions()) stamp += path + version;
  co_return fingerprint(stamp);
}

Task<TestReport> Tester::run(std::string_view purpose, std::vector<std::string> args) {
  TestReport report;
  if (!co_await has_tests()) {
    if (allowed_) reports_[recorder_.state()] = report;
    co_return report;
  }
  if (!co_await is_approved(purpose, args)) co_return TestReport{State::denied};
  project_.host.emit(events::TestsStart{.purpose = purpose, .command = line_with(args)});
  for (const TestSuite& suite : suites_) {
    if (suites_.size() > 1 && !args.empty() && !is_listed(frameworks_for(join(args, " ")), suite.framework)) continue;
    merge(report, co_await run_suite(suite, args, timeout_));
  }
  co_await mask(report);
  if (args.empty()) {
    reports_[recorder_.state()] = report;
    stamp_ = recorder_.state().empty() ? "" : co_await stamp_of_files();
  }
  project_.host.emit(events::TestsEnd{.purpose = purpose,
                                      .command = line_with(args),
                                      .passed = report.state == State::passed,
                                      .failing = report.failing()});
  co_return report;
}

Task<TestReport> Tester::probe(std::string test, const TestReport& usual, bool wants_coverage) {
  constexpr double kSpareMs = 2000;
  const double timeout = std::min(timeout_, (kSpareMs + 3 * usual.milliseconds) * (wants_coverage ? 4 : 1));
  const std::vector<std::string> args =
      suites_.size() == 1 ? arguments_for(suites_[0], test) : std::vector<std::string>();
  if (!test.empty() && args.empty()) co_return TestReport{State::not_run};
  if (!co_await is_approved("try", args)) co_return TestReport{State::denied};
  TestReport report;
  for (const TestSuite& suite : suites_) merge(report, co_await run_suite(suite, args, timeout, wants_coverage));
  co_await mask(report);
  co_return report;
}

std::string Tester::line_with(const std::vector<std::string>& args) const {
  return concat({command(), args.empty() ? "" : " ", join(args, " ")});
}

Task<bool> Tester::is_approved(std::string_view purpose, std::vector<std::string> args) {
  co_await recorder_.journal.load();
  refused_ = !co_await project_.approve(
      {.type = "tests", .purpose = purpose, .command = line_with(args), .changed_files = recorder_.journal.paths()});
  co_return !refused_;
}

Task<> Tester::mask(TestReport& report) {
  project_.secrets.expire();
  const SecretValues* secrets = co_await project_.secrets.values();
  report.output = secrets->mask(report.output);
  for (TestCase& test : report.cases) test.name = secrets->mask(test.name);
  co_return {};
}

Task<TestReport> Tester::run_suite(const TestSuite& suite, std::vector<std::string> args, double timeout,
                                   bool wants_coverage) {
  args.insert(args.begin(), suite.options.begin(), suite.options.end());
  const auto outcome = co_await project_.host.attempt(
      effects::Tests{.framework = suite.framework,
                     .runner = effects::unless_empty(suite.runner),
                     .files = effects::unless_empty(suite.files),
                     .args = args,
                     .coverage = wants_coverage ? std::optional<effects::Flag>(true) : std::nullopt,
                     .timeout = timeout});
  if (outcome.failed()) co_return TestReport{State::not_run, {}, outcome.message(), false};
  TestOutput given{to_int(outcome->exit_code(1)), outcome->output(), outcome->report(), outcome->has_report(),
                   suite.goes_past_failures};
  if (outcome->timed_out()) {
    const std::string seconds = std::to_string(static_cast<int>(std::ceil(timeout / 1000)));
    given.output +=
        concat({"\nThe tests were stopped at the time limit of ", seconds, " s. Look for an endless loop."});
    const TestCase limit{"the time limit", TestCase::Outcome::failed, "", true};
    co_return TestReport{State::failed, {limit}, given.output, false, timeout};
  }
  // pytest's other codes mean that it was interrupted.
  if (suite.framework == "pytest" && given.exit_code != 1) given.goes_past_failures = false;
  if (suite.framework == "pytest" && given.exit_code == kPytestFoundNothing) {
    co_return TestReport{State::no_tests, {}, given.output};
  }
  TestReport report = read_test_output(given, root_);
  report.milliseconds = outcome->milliseconds();
  report.coverage = read_coverage(outcome->coverage());
  co_return report;
}

std::string describe(const TestReport& report) {
  if (!report.ran()) return concat({"No test ran.\n", cut_middle(report.output, kShownOutputBytes)});
  return concat({report.failed() ? "Tests failed.\n" : "Tests passed.\n",
                 cut_middle(trim(report.output), report.failed() ? kShownOutputBytes : kShownOutputBytes / 8)});
}

}  // namespace pipit::coding
