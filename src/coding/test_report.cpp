#include "coding/test_report.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/cues.h"
#include "coding/failure_digest.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kSwitches =
    "-x|-q|-qq|-v|-vv|-s|-l|--exitfirst|--quiet|--verbose|--showlocals|--no-header|--collect-only|--co|--bail";
constexpr std::string_view kVerbs = "add |create |remove |delete |update |write |make |set |use |change ";
constexpr std::string_view kOptionsWithValue =
    "-k|-m|-t|-g|--tb|--maxfail|--durations|--grep|--test-name-pattern|--testNamePattern";

/// A line that names a failed test starts with `start`, and the name runs up to `end`.
struct FailureLine {
  std::string_view start;
  std::string_view end;
};

constexpr FailureLine kFailureLines[] = {{"FAILED ", " - "},   {"ERROR ", " - "},   {"not ok ", " # "}, {"✖ ", "\n"},
                                         {"--- FAIL: ", " ("}, {"FAIL: ", "\n"},    {"ERROR: ", "\n"},  {"● ", "\n"},
                                         {"FAIL  ", "\n"},     {"---- ", " stdout"}};

std::string_view failed_test(std::string_view line, const FailureLine& form) {
  if (!line.starts_with(form.start) || contains_any(line, "# TODO|failing tests:|FAILED (|● Console")) return {};
  std::string_view name = line.substr(form.start.size());
  // A test's number and its time differ from run to run.
  if (form.start == "not ok ") name.remove_prefix(std::min(name.size(), name.find_first_not_of("0123456789- ")));
  if (name.ends_with("ms)")) name = name.substr(0, name.rfind(" ("));
  return trim(name.substr(0, name.find(form.end)));
}

size_t passes_on(std::string_view line) {
  if (starts_with_any(line, "# pass |ℹ pass ")) return leading_number(line.substr(line.rfind(' ') + 1));
  const std::string_view before = line.substr(0, std::min(line.find(" passed"), line.find(" passing")));
  return before.size() < line.size() ? leading_number(before.substr(before.rfind(' ') + 1)) : 0;
}

Result<std::vector<std::string>> split_arguments(std::string_view text) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (quote == 0 && is_space(c)) {
      words.emplace_back();
    } else if (static_cast<unsigned char>(c) < ' ' || contains("\"$`\\%!;&<>^", std::string_view(&c, 1))) {
      return Failure{"args may hold only test files and options such as -k, and is not given to a shell."};
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace

TestReport read_test_output(std::string_view output, int exit_code, bool is_pytest) {
  constexpr int kNothingCollected = 5;
  TestReport report{exit_code == 0 ? TestReport::State::passed : TestReport::State::failed, {}, 0, plain_text(output)};
  if (is_pytest && exit_code == kNothingCollected) report.state = TestReport::State::no_tests;
  // What tests print themselves comes before pytest's summary, and may look like a part of it.
  const size_t summary = report.output.rfind("short test summary info");
  const bool has_summary = summary != std::string::npos;
  for (const std::string_view line : lines_of(std::string_view(report.output).substr(has_summary ? summary : 0))) {
    if (const size_t passes = passes_on(line); passes > 0) report.passes = passes;
    // node:test lists its failures twice.
    if (line == "✖ failing tests:") break;
    if (!report.failed() || (is_pytest && !has_summary)) continue;
    for (const FailureLine& form : kFailureLines) {
      if (const std::string_view name = failed_test(trim(line), form); !name.empty()) report.failing.emplace_back(name);
    }
  }
  if (report.failed() && report.failing.empty()) report.failing.emplace_back(kUnnamedFailure);
  return report;
}

std::vector<std::string> new_failures(const TestReport& earlier, const TestReport& now) {
  std::multiset<std::string_view> known(earlier.failing.begin(), earlier.failing.end());
  std::vector<std::string> fresh;
  for (const std::string& name : now.failing) {
    // Two tests may have one name, and a file that could not even be imported stands for all of its tests.
    if (const auto same = known.find(name); same != known.end()) {
      known.erase(same);
    } else if (!contains(name, "::") || !known.contains(std::string_view(name).substr(0, name.find("::")))) {
      fresh.push_back(name);
    }
  }
  return fresh;
}

std::vector<std::string> tests_meant_by(std::string_view task, const std::vector<std::string>& failing) {
  // The verb of "Add a docstring" says nothing of test_add, and a rename mends nothing.
  const size_t verb = starts_with_any(to_lower(head(task, 8)), kVerbs) ? task.find(' ') : 0;
  const Names task_stems = stems_in(asks_to_rename(task) ? "" : task.substr(verb));
  std::vector<std::string> named;
  std::vector<std::string> related;
  for (const std::string& test : failing) {
    const std::string_view file = std::string_view(test).substr(0, test.find("::"));
    const std::string_view name = short_test_name(test);
    if (has_name(task, name) || has_name(task, file.substr(file.rfind('/') + 1))) named.push_back(test);
    // A test's name starts with what it tests: "test_total_is_rounded", "total rounds down".
    const std::vector<std::string_view> words = names_in(name.substr(name.starts_with("test_") ? 5 : 0));
    const Names subject =
        stems_in(words.empty() || test == kUnnamedFailure ? "" : words[0].substr(0, words[0].find('_')));
    if (!subject.empty() && std::ranges::includes(task_stems, subject)) related.push_back(test);
  }
  if (!named.empty()) return named;
  return is_about_failing_tests(task) ? failing : related;
}

Result<TestArguments> read_test_arguments(std::string_view text) {
  text = trim(text);
  for (const std::string_view command : {"python -m ", "python3 -m ", "pytest ", "npm test "}) {
    if (concat({text, " "}).starts_with(command)) text = text.substr(std::min(command.size(), text.size()));
  }
  Result<std::vector<std::string>> words = split_arguments(text);
  if (!words) return words.failure();
  TestArguments arguments{std::move(*words), {}};
  bool is_value = false;
  for (const std::string& word : arguments.all) {
    const std::string_view option = std::string_view(word).substr(0, word.find('='));
    const bool takes_value = is_listed(kOptionsWithValue, option);
    if (!starts_with_any(word, "-|@") && is_value) {
      is_value = false;
    } else if (!starts_with_any(word, "-|@|~") && !contains(word.substr(0, word.find("::")), "=")) {
      arguments.paths.push_back(word.substr(0, word.find("::")));
    } else if (!is_value && (takes_value || is_listed(kSwitches, word))) {
      is_value = takes_value && option == word;
    } else {
      return Failure{concat({abbreviate(word, 80), " is not allowed. Give test files, or -k, -x, -v or nothing."})};
    }
  }
  return arguments;
}

}  // namespace pipit::coding
