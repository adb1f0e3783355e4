#include "coding/report_formats.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/json.h"
#include "base/text.h"
#include "coding/bytes.h"
#include "coding/paths.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

using Outcome = TestCase::Outcome;
constexpr size_t kNone = std::string_view::npos;

/// A failure in the form that `digest_failure` reads.
std::string failure_text(std::string_view name, std::string_view detail) {
  return concat({"✖ ", name, "\n", trim(detail), "\n\n"});
}

std::string attribute_of(std::string_view tag, std::string_view name) {
  const size_t at = tag.find(concat({" ", name, "=\""}));
  if (at == kNone) return {};
  tag.remove_prefix(at + name.size() + 3);
  std::string value(tag.substr(0, tag.find('"')));
  constexpr std::string_view kEntities[][2] = {{"&lt;", "<"},   {"&gt;", ">"},   {"&quot;", "\""},
                                               {"&#10;", "\n"}, {"&#09;", "\t"}, {"&amp;", "&"}};
  for (const auto& [entity, character] : kEntities) value = replace_all(value, entity, character);
  return value;
}

/// As pytest names a test: "tests/test_a.py::Class::test".
std::string junit_name(std::string_view tag) {
  const std::string file = replace_all(attribute_of(tag, "file"), "\\", "/");
  const std::string owner = attribute_of(tag, "classname");
  const std::string name = attribute_of(tag, "name");
  const std::string module = replace_all(file.substr(0, file.rfind('.')), "/", ".");
  if (owner.empty()) return file.empty() ? name : file;
  if (file.empty() || !owner.starts_with(module)) return concat({owner, "::", name});
  return concat({file, replace_all(owner.substr(module.size()), ".", "::"), "::", name});
}

/// The first line, without the addresses of objects, which differ from run to run.
std::string symptom_of(std::string_view message) {
  std::string symptom;
  for (const std::string_view word : split(message.substr(0, message.find('\n')), ' ')) {
    if (!word.contains("0x")) symptom.append(word) += ' ';
  }
  return symptom;
}

std::optional<TestReport> read_junit(std::string_view xml) {
  if (!xml.contains("</testsuite")) return std::nullopt;
  TestReport report;
  TestCase open;
  for (const std::string_view piece : split(xml, '<')) {
    const std::string_view tag = piece.substr(0, piece.find('>'));
    if (tag.starts_with("testcase ")) {
      open = {.name = junit_name(tag), .is_container = attribute_of(tag, "classname").empty()};
    } else if (starts_with_any(tag, "failure|error") && !open.name.empty()) {
      // Each subtest that fails has an element of its own.
      open.outcome = Outcome::failed;
      open.symptom = symptom_of(attribute_of(tag, "message"));
      report.cases.push_back(open);
    } else if (tag.starts_with("skipped") && open.outcome == Outcome::passed) {
      open.outcome = Outcome::skipped;
    }
    if (tag == "/testcase" || (tag.starts_with("testcase ") && tag.ends_with('/'))) {
      if (open.outcome != Outcome::failed && !open.name.empty()) report.cases.push_back(open);
      open = {};
    }
  }
  return report;
}

struct TapPoint {
  TestCase test;
  size_t depth = 0;
  bool is_suite = false;
  /// It failed for a reason of its own, and not only because a subtest did.
  bool failed_itself = false;
};

TapPoint read_point(std::string_view line) {
  TapPoint point{.depth = indentation(line).size()};
  line = trim(line);
  if (line.starts_with("not ")) point.test.outcome = Outcome::failed;
  line.remove_prefix(line.find("ok") + 2);
  line = trim(line.substr(std::min(line.size(), line.find_first_not_of(" 0123456789"))));
  if (line.starts_with("- ")) line.remove_prefix(2);
  const size_t directive = concat({" ", line}).find(" # ");
  if (directive != kNone && starts_with_any(to_lower(line.substr(directive + 2)), "skip|todo")) {
    point.test.outcome = Outcome::skipped;
  }
  point.test.name = replace_all(trim(line.substr(0, directive)), "\\#", "#");
  return point;
}

/// The test points of one TAP document, or of several in a row. Nothing unless they are as many as were planned.
std::optional<std::vector<TapPoint>> tap_points(std::string_view text) {
  std::vector<TapPoint> points;
  std::optional<size_t> planned;
  size_t notes_depth = kNone;
  // When a filter leaves a file no test, Node gives the file's own empty plan, and then the file as a test that passed.
  bool follows_empty_plan = false;
  for (const std::string_view line : lines_of(text)) {
    const std::string_view bare = trim(line);
    const size_t depth = indentation(line).size();
    if (notes_depth != kNone) {
      if (depth != notes_depth) continue;
      if (bare == "...") notes_depth = kNone;
      if (bare == "type: 'suite'") points.back().is_suite = true;
      if (bare.starts_with("failureType:")) points.back().failed_itself = !bare.contains("subtestsFailed");
      if (bare.starts_with("exitCode:")) points.back().test.is_container = true;
    } else if (bare == "---" && !points.empty() && depth == points.back().depth + 2) {
      notes_depth = depth;
    } else if (starts_with_any(bare, "ok |not ok ")) {
      points.push_back(read_point(line));
      points.back().is_suite =
          std::exchange(follows_empty_plan, false) && language_of(points.back().test.name) == Language::javascript;
    } else if (line.starts_with("1..")) {
      planned = planned.value_or(0) + leading_number(line.substr(3));
      follows_empty_plan = bare == "1..0";
    }
  }
  if (planned != static_cast<size_t>(std::ranges::count(points, size_t{0}, &TapPoint::depth))) return std::nullopt;
  return points;
}

/// Subtests come before their parent, and deeper.
std::optional<TestReport> read_tap(std::string_view text) {
  const std::optional<std::vector<TapPoint>> points = tap_points(text);
  if (!points) return std::nullopt;
  TestReport report;
  std::vector<size_t> depths;
  for (const TapPoint& point : *points) {
    bool has_subtests = false;
    bool subtest_failed = false;
    for (size_t end = depths.size(); end > 0 && depths[end - 1] > point.depth; --end) {
      TestCase& subtest = report.cases[end - 1];
      has_subtests = true;
      subtest_failed = subtest_failed || subtest.outcome == Outcome::failed;
      subtest.name.insert(0, point.test.name + " > ");
      depths[end - 1] = point.depth;
    }
    const bool failed = point.test.outcome == Outcome::failed;
    if (failed ? subtest_failed && !point.failed_itself : has_subtests || point.is_suite) continue;
    report.cases.push_back(point.test);
    depths.push_back(point.depth);
  }
  return report;
}

/// Vitest writes the same.
TestReport read_jest(const Json& json) {
  TestReport report;
  for (const Json& file : member(json, "testResults")) {
    bool any_failed = false;
    for (const Json& test : member(file, "assertionResults")) {
      std::vector<std::string> titles = texts_of(test, "ancestorTitles");
      titles.insert(titles.begin(), text_of(file, "name"));
      titles.push_back(text_of(test, "title"));
      const std::string& status = text_of(test, "status");
      any_failed = any_failed || status == "failed";
      const Outcome outcome = status == "passed"   ? Outcome::passed
                              : status == "failed" ? Outcome::failed
                                                   : Outcome::skipped;
      report.cases.push_back({join(titles, " > "), outcome});
    }
    if (text_of(file, "status") == "failed" && !any_failed) {
      report.cases.push_back({text_of(file, "name"), Outcome::failed, "", true});
    }
  }
  return report;
}

TestReport read_mocha(const Json& json) {
  TestReport report;
  constexpr std::pair<const char*, Outcome> kLists[] = {
      {"passes", Outcome::passed}, {"failures", Outcome::failed}, {"pending", Outcome::skipped}};
  for (const auto& [list, outcome] : kLists) {
    for (const Json& test : member(json, list)) {
      const std::string& title = text_of(test, "title");
      const std::string& full = text_of(test, "fullTitle");
      const std::string_view suite = trim(std::string_view(full).substr(0, full.size() - title.size()));
      report.cases.push_back({concat({suite, suite.empty() ? "" : " > ", title}), outcome});
      if (outcome != Outcome::failed) continue;
      const Json& error = member(test, "err");
      report.output += failure_text(full, text_of(error, error.contains("stack") ? "stack" : "message"));
    }
  }
  return report;
}

/// Follows the events of `go test -json`.
class GoEvents {
 public:
  explicit GoEvents(TestReport& report) : report_(report) {}

  void read(const Json& event) {
    const std::string& action = text_of(event, "Action");
    const std::string& package = text_of(event, "Package");
    const std::string& test = text_of(event, "Test");
    const std::string name = test.empty() ? package : concat({package, "::", test});
    const std::string& output = text_of(event, "Output");
    if (action == "build-output") report_.output += output;
    if (action == "output" && !starts_with_any(trim(output), "=== |--- ")) printed_[name] += output;
    // A panic ends its package, whose later tests then never run.
    if (output.starts_with("panic: ")) report_.is_complete = false;
    if (action == "run") running_.insert(name);
    if (!is_listed("pass|fail|skip", action)) return;
    running_.erase(name);
    if (action != "fail") {
      if (!test.empty()) report_.cases.push_back({name, action == "pass" ? Outcome::passed : Outcome::skipped});
      return;
    }
    // A package or a test fails with any of its parts.
    if (!with_failed_parts_.contains(name)) {
      report_.cases.push_back({name, Outcome::failed, "", test.empty()});
      report_.output += failure_text(name, printed_[name]);
    }
    with_failed_parts_.insert(package);
    if (test.contains("/")) with_failed_parts_.insert(name.substr(0, name.rfind('/')));
  }

  bool has_unfinished() const { return !running_.empty(); }

 private:
  TestReport& report_;
  std::map<std::string, std::string> printed_;
  Names running_;
  Names with_failed_parts_;
};

/// One JSON object a line, from `go test` or from Rust's test harness.
std::optional<TestReport> read_events(std::string_view text) {
  TestReport report;
  GoEvents go(report);
  bool has_events = false;
  int open_suites = 0;
  for (const std::string_view line : lines_of(text)) {
    const Json event = line.starts_with('{') ? parse_json(line).value_or(Json()) : Json();
    const std::string& type = text_of(event, "type");
    const std::string& what = text_of(event, "event");
    has_events = has_events || event.contains("Action") || type == "suite";
    if (event.contains("Action")) go.read(event);
    if (type == "suite") open_suites += what == "started" ? 1 : -1;
    if (type != "test" || !is_listed("ok|failed|ignored", what)) continue;
    // A test in documentation is named after its line, which any edit above it moves.
    const std::string name = text_of(event, "name").substr(0, text_of(event, "name").find(" (line "));
    report.cases.push_back({name, what == "ok"       ? Outcome::passed
                                  : what == "failed" ? Outcome::failed
                                                     : Outcome::skipped});
    if (what == "failed") report.output += failure_text(name, text_of(event, "stdout"));
  }
  if (open_suites != 0 || go.has_unfinished()) report.is_complete = false;
  return has_events ? std::optional(std::move(report)) : std::nullopt;
}

}  // namespace

std::optional<TestReport> read_report(std::string_view text) {
  if (text.starts_with("<?xml")) return read_junit(text);
  const Json json = text.starts_with('{') ? parse_json(text).value_or(Json()) : Json();
  if (json.contains("testResults")) return read_jest(json);
  if (json.contains("stats")) return read_mocha(json);
  if (std::optional<TestReport> report = read_tap(text)) return report;
  return read_events(text);
}

}  // namespace pipit::coding
