#include "coding/tester.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "coding/bytes.h"
#include "coding/words.h"
#include "prompt/transcript.h"

namespace pipit::coding {
namespace {

using State = TestReport::State;

constexpr double kDefaultTimeoutMs = 120'000;
constexpr size_t kShownOutputBytes = 4000;
// These give a short report that names each failure, whatever the project's own settings are.
constexpr std::string_view kPytestOptions = "--verbosity=-1 --tb=short -rfE --color=no --continue-on-collection-errors";

bool is_pytest_file(std::string_view path) {
  const std::string_view name = file_name(path);
  return name == "pytest.ini" || (name.ends_with(".py") && (name.starts_with("test_") || name.ends_with("_test.py")));
}

bool has_test_script(std::string_view manifest) {
  const Json json = parse_json(plain_text(manifest)).value_or(Json());
  const std::string& script = text_of(member(json, "scripts"), "test");
  return !script.empty() && !contains(script, "no test specified");
}

void merge(TestReport& total, const TestReport& part) {
  if (!total.failed() && part.state != State::no_tests && (part.failed() || total.state != State::passed)) {
    total.state = part.state;
  }
  total.failing.insert(total.failing.end(), part.failing.begin(), part.failing.end());
  total.passes += part.passes;
  total.output += part.output;
}

}  // namespace

Tester::Tester(Project& project, Recorder& recorder, const Json& options)
    : project_(project),
      recorder_(recorder),
      task_(text_of(options, "task")),
      own_command_(text_of(member(options, "runner"), "command")),
      timeout_(number_of(options, "testTimeout", member(options, "testTimeout").is_null() ? kDefaultTimeoutMs : 0)) {
  const Json& runner = member(options, "runner");
  const bool may_execute = flag_of(options, "tests") || flag_of(options, "write");
  allowed_ = runner.is_object() && (flag_of(runner, "sandboxed") || (may_execute && !flag_of(options, "plan")));
  if (timeout_ < 1 || timeout_ > 1e9) fail("invalid-option", "testTimeout must be a number of milliseconds.");
  if (!own_command_.empty()) frameworks_.emplace_back("command");
}

Task<bool> Tester::has_tests() {
  if (!allowed_ || !frameworks_.empty() || searched_ == recorder_.state()) co_return allowed_ && !frameworks_.empty();
  searched_ = recorder_.state();
  const auto files = co_await project_.files();
  if (files && std::ranges::any_of(*files, is_pytest_file)) frameworks_.emplace_back("pytest");
  const Result<File> manifest = co_await project_.read("package.json");
  if (manifest && has_test_script(manifest->bytes)) frameworks_.emplace_back("npm");
  co_return !frameworks_.empty();
}

std::string Tester::command() const {
  if (!own_command_.empty()) return own_command_;
  return replace_all(replace_all(join(frameworks_, " && "), "npm", "npm test"), "pytest", "python -m pytest");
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

Task<Verdict> Tester::verify() {
  if (const TestReport* known = current(); known != nullptr && known->ran()) co_return judge(*known);
  co_return judge(refused_ ? TestReport{State::denied} : co_await run("verify"));
}

const TestReport* Tester::current() const {
  const auto found = reports_.find(recorder_.state());
  return found == reports_.end() ? nullptr : &found->second;
}

Verdict Tester::judge(const TestReport& report) const {
  const auto baseline = reports_.find("");
  if (baseline == reports_.end()) return {report, report.failing, {}};
  // The old failures that the task is not about excuse their like, and nothing else does.
  const TestReport meant{.failing = tests_meant_by(task_, baseline->second.failing)};
  const TestReport excused{.failing = new_failures(meant, baseline->second)};
  const TestReport blamed{.failing = new_failures(excused, report)};
  return {report, blamed.failing, new_failures(blamed, report)};
}

bool Tester::has_failed_in(std::string_view path) const {
  for (const auto& [state, report] : reports_) {
    for (const std::string& test : report.failing) {
      // Only pytest puts the file in a test's name.
      if (test.starts_with(path) || (!contains(test, ".py") && contains(report.output, file_name(path)))) return true;
    }
  }
  return false;
}

Task<TestReport> Tester::run(std::string_view purpose, std::vector<std::string> args) {
  TestReport report;
  if (!co_await has_tests()) co_return report;
  const std::string line = concat({command(), args.empty() ? "" : " ", join(args, " ")});
  const auto about = [&](std::string_view type) -> Json {
    return Object().set("type", type).set("purpose", purpose).set("command", line);
  };
  co_await recorder_.journal.load();
  Json request = about("tests");
  request["changedFiles"] = text_array(recorder_.journal.paths());
  refused_ = !co_await project_.approve(std::move(request));
  if (refused_) co_return TestReport{State::denied};

  project_.host.emit(about("tests-start"));
  const bool for_pytest = contains_any(line.substr(command().size()), ".py|-k|-m ");
  for (const std::string& framework : frameworks_) {
    if (frameworks_.size() > 1 && !args.empty() && for_pytest != (framework == "pytest")) continue;
    merge(report, co_await run_framework(framework, args));
  }
  Json ended = about("tests-end");
  ended["passed"] = report.state == State::passed;
  ended["failing"] = text_array(report.failing);
  project_.host.emit(std::move(ended));
  if (args.empty()) reports_[recorder_.state()] = report;
  co_return report;
}

Task<TestReport> Tester::run_framework(std::string framework, std::vector<std::string> args) {
  const bool is_pytest = framework == "pytest";
  if (is_pytest) {
    const std::vector<std::string_view> options = split(kPytestOptions, ' ');
    args.insert(args.begin(), options.begin(), options.end());
  }
  const Outcome outcome = co_await project_.host.attempt(
      "tests", Object().set("framework", framework).set("args", args).set("timeout", timeout_));
  if (outcome.failed()) co_return TestReport{.state = State::not_run, .output = outcome.message()};
  if (!flag_of(outcome.value, "timedOut")) {
    co_return read_test_output(text_of(outcome.value, "output"), int_of(outcome.value, "exitCode"), is_pytest);
  }
  const std::string seconds = std::to_string(static_cast<int>(std::ceil(timeout_ / 1000)));
  co_return TestReport{State::failed,
                       {"the time limit"},
                       0,
                       concat({text_of(outcome.value, "output"), "\nThe tests were stopped at the time limit of ",
                               seconds, " s. Look for an endless loop."})};
}

std::string describe(const TestReport& report) {
  if (!report.ran()) return concat({"No tests were found.\n", cut_middle(report.output, kShownOutputBytes)});
  return concat({report.failed() ? "Tests failed.\n" : "Tests passed.\n",
                 cut_middle(trim(report.output), report.failed() ? kShownOutputBytes : kShownOutputBytes / 8)});
}

}  // namespace pipit::coding
