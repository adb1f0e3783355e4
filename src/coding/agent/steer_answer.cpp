#include <algorithm>

#include "agent/ask.h"
#include "base/text.h"
#include "coding/agent/steering.h"
#include "coding/agent/wording.h"
#include "coding/mood.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxFilesShown = 3;
constexpr size_t kMaxPathsListed = 30;
constexpr size_t kFailureBytes = 600;
constexpr int kPlanTokens = 320;
constexpr int kMaxPlanSteps = 6;

/// A numbered list of one line a step.
std::string plan_grammar() {
  std::string steps;
  for (int number = kMaxPlanSteps; number > 1; --number) {
    steps = concat({"(\"\\n", std::to_string(number), ". \" step ", steps, ")", number > 2 ? "?" : ""});
  }
  return concat({"root ::= \"1. \" step ", steps, " \"\\n\"?\nstep ::= [^\\n]{8,240} [^\\n:]\n"});
}

/// What git or the web has to say, when the task asks for it.
Task<std::string> consult(Steering& steering) {
  std::string found;
  if (steering.tools.offers("git_diff") && steering.part.is_about(Topic::changes)) {
    found += (co_await steering.step("git_diff", Object())).text;
  }
  if (steering.tools.offers("web_search") && steering.part.is_about(Topic::web)) {
    found += (co_await steering.step("web_search", Object().set("query", head(steering.task, 200)))).text;
  }
  co_return found.empty() ? found : abbreviate(found, steering.excerpt_bytes) + "\n\n";
}

Task<std::string> gather(Steering& steering) {
  const bool needs_tests = steering.part.is_about(Topic::failing_tests) || steering.part.is_about(Topic::inquiry);
  const Verdict verdict = needs_tests ? co_await steering.test() : Verdict();
  const Focus focus = co_await steering.look(verdict);
  std::string shown = co_await consult(steering);
  const double best = focus.files.empty() ? 0 : focus.files[0].score;
  if (best < kStrongScore || steering.options.plan()) {
    const auto listed = static_cast<ptrdiff_t>(std::min(kMaxPathsListed, focus.paths.size()));
    shown += concat({"The project's files: ", join({focus.paths.begin(), focus.paths.begin() + listed}, ", "), "\n\n"});
  }
  for (size_t i = 0; i < std::min(kMaxFilesShown, focus.files.size()); ++i) {
    const SourceFile& file = focus.files[i];
    if (i > 0 && (file.score < std::min(best / 2, kStrongScore) || shown.size() > steering.excerpt_bytes)) break;
    const Excerpt excerpt = excerpt_of(file, steering.request, steering.excerpt_bytes / (i + 1));
    co_await steering.show(file.path, excerpt);
    shown += fenced(file.path, head(excerpt.text, 2 * steering.excerpt_bytes));
  }
  if (verdict.report.ran()) {
    const Verdict all{verdict.report, verdict.report.failing()};
    shown += concat({verdict.report.failed() ? "Tests fail:\n" : "No test fails.",
                     head(steering.digest(all), kFailureBytes), "\n\n"});
  }
  co_return shown;
}

Task<Ending> plan(Steering& steering, std::string shown) {
  const std::string& earlier = steering.options.earlier_plan();
  if (!earlier.empty()) shown += concat({"The plan so far:\n", earlier, "\n\n"});
  const std::string prompt =
      concat({shown, "Task: ", steering.request, "\n\n", earlier.empty() ? "Write a short plan" : "Amend the plan",
              " for this task, as a numbered list. Name the files and functions to change. Write no code."});
  const Generation reply =
      co_await steering.ask(prompt, {.grammar = plan_grammar(), .max_tokens = kPlanTokens}, steering.as_answer());
  const std::string_view text = trim(reply.text);
  steering.cut_off = reply.cut_off;
  co_return Ending{Stop::answer, std::string(text.substr(0, reply.cut_off ? text.rfind('\n') : text.size()))};
}

Task<Ending> answer(Steering& steering, std::string shown) {
  const std::string& task = steering.task;
  Transcript transcript{.instructions = steering.instructions(), .history = steering.history};
  transcript.current.prompt =
      concat({shown, steering.request, "\n\nAnswer in one or two sentences, and name the file."});
  const Decision reply = co_await ask_for_answer(steering.model, transcript, "");
  if (reply.kind != Decision::Kind::answer) {
    co_return Ending{Stop::unparsable, "The model gave no answer. Ask again, or use a larger model."};
  }
  steering.streamed = reply.text;
  steering.cut_off = reply.cut_off;
  const bool wanted_change = steering.part.has_order() && !steering.tools.offers("edit_file");
  co_return Ending{Stop::answer,
                   wanted_change ? concat({reply.text, "\n\n", phrase(Phrase::read_only, task)}) : reply.text};
}

bool only_orders_tests(const TaskPart& part) {
  const auto orders_tests = [](const Clause& clause) {
    return clause.topic == Topic::inquiry && orders_run(clause.text) && to_lower(clause.text).contains("test");
  };
  const auto asks_more = [&](const Clause& clause) { return clause.act != Act::courtesy && !orders_tests(clause); };
  return std::ranges::any_of(part.clauses, orders_tests) && std::ranges::none_of(part.clauses, asks_more);
}

/// What the tests said needs no model, which might say otherwise.
std::string outcome_of(const TestReport& report, std::string_view task) {
  if (report.failed()) return concat({phrase(Phrase::still_failing, task), some_of(report.failing())});
  return std::string(phrase(report.ran() ? Phrase::none_fails : Phrase::no_test_ran, task));
}

}  // namespace

Task<Ending> steer_answer(Steering& steering) {
  // Asked about a file that it has not seen, a small model makes one up. The conclusion says that it is withheld.
  const Texts withheld = co_await steering.tools.project.withheld_in(steering.task);
  const bool names_more = paths_named(steering.task, withheld).size() > withheld.size() ||
                          is_about_failing_tests({steering.task, steering.part.is_about(Topic::failing_tests)});
  if (!withheld.empty() && !names_more && !steering.options.plan())
    co_return Ending{Stop::answer, std::string(phrase(Phrase::cannot_see, steering.task))};
  if (only_orders_tests(steering.part) && !steering.options.plan()) {
    const Verdict verdict = co_await steering.test();
    co_return Ending{verdict.report.ran() ? Stop::answer : Stop::stuck, outcome_of(verdict.report, steering.task)};
  }
  std::string shown = co_await gather(steering);
  if (steering.halted()) co_return *steering.halted();
  co_return co_await (steering.options.plan() ? plan : answer)(steering, std::move(shown));
}

}  // namespace pipit::coding
