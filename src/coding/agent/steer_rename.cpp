#include "base/text.h"
#include "coding/agent/joint_change.h"
#include "coding/agent/wording.h"
#include "coding/syntax/rename.h"

namespace pipit::coding {
namespace {

Ending not_renamed(std::string_view why, Stop stop = Stop::stuck) {
  return {stop, concat({"Nothing was renamed. ", why})};
}

/// Makes one rename on trial. Returns why it could not, if so.
Task<std::optional<Ending>> try_rename(Steering& steering, Renaming renaming, Names& mentions) {
  co_await steering.step("grep", Object().set("pattern", concat({"\\b", renaming.from, "\\b"})));
  const Result<RenamePlan> plan = co_await plan_rename(steering.tools.project, std::move(renaming));
  if (!plan) co_return not_renamed(plan.failure().message);
  std::optional<Ending> refusal = co_await obstacle_to(steering, plan->rewrites);
  if (!refusal) refusal = co_await change_all(steering, plan->rewrites);
  if (refusal) co_return not_renamed(refusal->text, refusal->stop);
  mentions.insert(plan->mentions.begin(), plan->mentions.end());
  co_return std::nullopt;
}

}  // namespace

Task<Ending> steer_rename(Steering& steering) {
  const TaskPart& part = steering.part;
  const Result<std::vector<std::string>> paths = co_await steering.tools.project.files();
  if (!paths) co_return not_renamed(paths.failure().message);
  // What else is said of files, as in "but not in old.py", is more than a rename can follow.
  const bool has_conditions = paths_named(part.text, *paths).size() > paths_named(part.order, *paths).size();
  const Result<std::vector<Renaming>> renamings = read_renamings(has_conditions ? "" : part.order, *paths);
  if (!renamings) co_return not_renamed(renamings.failure().message);
  Names mentions;
  std::vector<std::string> pairs;
  for (const Renaming& renaming : *renamings) {
    if (const std::optional<Ending> refusal = co_await try_rename(steering, renaming, mentions)) {
      co_await steering.withdraw();
      co_return *refusal;
    }
    pairs.push_back(concat({"`", renaming.from, "` → `", renaming.to, "`"}));
  }
  const Verdict verdict = co_await steering.test();
  if (!verdict.blamed.empty()) {
    co_await steering.withdraw();
    co_return Ending{Stop::tests_failed, backed_out(verdict.blamed, steering.task)};
  }
  co_await steering.accept();
  std::string text = concat({phrase(Phrase::renamed, steering.task), join(pairs, ", ")});
  if (!mentions.empty())
    text += concat({"\n", phrase(Phrase::name_remains, steering.task), some_of({mentions.begin(), mentions.end()})});
  co_return Ending{Stop::answer, text};
}

}  // namespace pipit::coding
