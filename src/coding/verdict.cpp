#include "coding/verdict.h"

#include <algorithm>

#include "base/text.h"
#include "coding/failure_digest.h"
#include "coding/syntax/renaming.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

using Outcome = TestCase::Outcome;

constexpr std::string_view kVerbs = "add |create |remove |delete |update |write |make |set |use |change ";

/// A false "passed" must not wait on a reader, which may be absent or wrong. These words only ever add to what a run is
/// blamed for.
bool may_mean_failing_tests(std::string_view task) {
  const std::string text = concat({" ", fold_case(task), " "});
  return contains_any(text, " test|pytest|unittest| тест|测试|測試|テスト|테스트| prueba") &&
         contains_any(text,
                      " fail| pass|fix| green| red | broken| break| repair|пада|прох|прош|исправ|почин|слома|失败|通过|"
                      "修复|失敗|直し|修正|실패|통과| falla| falh| arregl| corrig| échou| répar| fehl| beheb| schlägt");
}

/// Removes one of these from the set, and returns whether there was one. Two tests may have one name.
bool take_one(std::multiset<std::string>& items, const std::string& item) {
  const auto found = items.find(item);
  if (found == items.end()) return false;
  items.erase(found);
  return true;
}

bool has_run(const TestCase& test) { return test.outcome != Outcome::skipped && !test.is_container; }

std::vector<std::string> lost_tests(const TestReport& baseline, const TestReport& now) {
  std::multiset<std::string> ran;
  for (const TestCase& test : now.cases) {
    if (has_run(test)) ran.insert(test.name);
  }
  std::vector<std::string> lost;
  // Passes take their namesakes first. One failing test may be reported several times, once for each subtest.
  for (const TestCase& test : baseline.cases) {
    if (test.outcome == Outcome::passed && !take_one(ran, test.name)) lost.push_back(test.name);
  }
  for (const TestCase& test : baseline.cases) {
    if (test.outcome == Outcome::failed && has_run(test) && !ran.contains(test.name)) lost.push_back(test.name);
  }
  return lost;
}

/// Whether a failure is not the one that it was. A name may hide several subtests, of which another may now fail.
bool fails_otherwise(const TestReport& baseline, const TestReport& now) {
  std::multiset<std::string> known;
  for (const TestCase& test : baseline.cases) {
    if (test.outcome == Outcome::failed) known.insert(test.name + test.symptom);
  }
  return std::ranges::any_of(now.cases, [&](const TestCase& test) {
    return test.outcome == Outcome::failed && !take_one(known, test.name + test.symptom);
  });
}

}  // namespace

bool is_about_failing_tests(const Aim& aim) { return aim.is_all || may_mean_failing_tests(aim.task); }

Verdict judge_tests(const TestReport* baseline, const TestReport& now, const Aim& aim) {
  Verdict verdict{now, now.failing()};
  if (baseline == nullptr) return verdict;
  // The old failures that the task is not about excuse their like, and nothing else does.
  const std::vector<std::string> excused = new_failures(tests_meant_by(aim, baseline->failing()), baseline->failing());
  verdict.blamed = new_failures(excused, now.failing());
  verdict.already_failing = new_failures(verdict.blamed, now.failing());
  if (now.ran() || now.state == TestReport::State::no_tests) verdict.lost = lost_tests(*baseline, now);
  const bool shows_a_pass = now.state == TestReport::State::passed || now.passes() > 0;
  verdict.is_proved = shows_a_pass && now.is_complete && verdict.blamed.empty() && verdict.lost.empty() &&
                      !fails_otherwise(*baseline, now);
  return verdict;
}

std::vector<std::string> new_failures(const std::vector<std::string>& earlier, const std::vector<std::string>& now) {
  std::multiset<std::string> known(earlier.begin(), earlier.end());
  std::vector<std::string> fresh;
  for (const std::string& name : now) {
    // A file that could not even be imported stands for all of its tests.
    if (!take_one(known, name) && !(name.contains("::") && known.contains(name.substr(0, name.find("::"))))) {
      fresh.push_back(name);
    }
  }
  return fresh;
}

std::vector<std::string> tests_meant_by(const Aim& aim, const std::vector<std::string>& failing) {
  const std::string_view task = aim.task;
  // The verb of "Add a docstring" says nothing of test_add, and a rename mends nothing.
  const size_t verb = starts_with_any(to_lower(head(task, 8)), kVerbs) ? task.find(' ') : 0;
  const Names task_stems = stems_in(orders_rename(task) ? "" : task.substr(verb));
  std::vector<std::string> named;
  std::vector<std::string> related;
  for (const std::string& test : failing) {
    const std::string_view file = std::string_view(test).substr(0, test.find("::"));
    const std::string_view name = short_test_name(test);
    if (has_name(task, name) || has_name(task, file.substr(file.rfind('/') + 1))) named.push_back(test);
    // A test's name starts with what it tests: "test_total_is_rounded", "total rounds down".
    const std::vector<std::string_view> words = names_in(name.substr(name.starts_with("test_")  ? 5
                                                                     : name.starts_with("Test") ? 4
                                                                                                : 0));
    const Names subject =
        stems_in(words.empty() || test == kUnnamedFailure ? "" : words[0].substr(0, words[0].find('_')));
    if (!subject.empty() && std::ranges::includes(task_stems, subject)) related.push_back(test);
  }
  if (!named.empty()) return named;
  return is_about_failing_tests(aim) ? failing : related;
}

}  // namespace pipit::coding
