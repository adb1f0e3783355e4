#include <algorithm>

#include "agent/coding/steering.h"
#include "agent/coding/wording.h"
#include "base/text.h"
#include "coding/cues.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxFilesShown = 3;
constexpr size_t kMaxPathsListed = 30;
constexpr int kAnswerTokens = 200;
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
  const std::string words = fold_case(steering.task);
  std::string found;
  if (steering.tools.offers("git_diff") &&
      contains_any(words, "git |diff |commit|changed|changes|коммит|изменил|改动|提交")) {
    found += (co_await steering.step("git_diff", Object())).text;
  }
  if (steering.tools.offers("web_search") && contains_any(words, "web|online|internet|интернет|网上")) {
    found += (co_await steering.step("web_search", Object().set("query", head(steering.task, 200)))).text;
  }
  co_return found.empty() ? found : abbreviate(found, steering.excerpt_bytes) + "\n\n";
}

Task<std::string> gather(Steering& steering) {
  const Verdict verdict = mentions_tests(steering.task) ? co_await steering.test() : Verdict();
  const Focus focus = co_await steering.look(verdict);
  std::string shown = co_await consult(steering);
  const double best = focus.files.empty() ? 0 : focus.files[0].score;
  if (best < kStrongScore || flag_of(steering.options, "plan")) {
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
    const Verdict all{verdict.report, verdict.report.failing};
    shown += concat({verdict.report.failed() ? "Tests fail:\n" : "All tests pass.", steering.digest(all), "\n\n"});
  }
  co_return shown;
}

}  // namespace

Task<Ending> steer_answer(Steering& steering) {
  std::string prompt = co_await gather(steering);
  if (steering.halted()) co_return *steering.halted();
  const bool plans = flag_of(steering.options, "plan");
  const std::string& earlier = text_of(steering.options, "earlierPlan");
  Request request{.max_tokens = kAnswerTokens};
  if (plans) {
    request = {.grammar = plan_grammar(), .max_tokens = kPlanTokens};
    if (!earlier.empty()) prompt += concat({"The plan so far:\n", earlier, "\n\n"});
    prompt += concat({"Task: ", steering.request, "\n\n", earlier.empty() ? "Write a short plan" : "Amend the plan",
                      " for this task, as a numbered list. Name the files and functions to change. Write no code."});
  } else {
    prompt += concat({steering.request, "\n\nAnswer in one or two sentences, and name the file."});
  }
  const Generation reply =
      co_await steering.ask(std::move(prompt), std::move(request), Object().set("type", "text-delta"));
  std::string text(trim(reply.text));
  if (text.empty()) co_return Ending{Stop::unparsable, "The model gave no answer. Ask again, or use a larger model."};
  if (plans && reply.cut_off) text.resize(std::min(text.size(), text.rfind('\n')));
  if (!plans && !is_question(steering.task) && (asks_to_change(steering.task) || asks_to_rename(steering.task))) {
    text += concat({"\n\n", phrase(Phrase::read_only, steering.task)});
  }
  co_return Ending{Stop::answer, std::move(text)};
}

}  // namespace pipit::coding
