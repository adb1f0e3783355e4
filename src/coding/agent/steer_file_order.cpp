#include <algorithm>

#include "base/text.h"
#include "coding/agent/joint_change.h"
#include "coding/agent/wording.h"
#include "coding/definitions.h"
#include "coding/file_order.h"
#include "coding/syntax/importers.h"

namespace pipit::coding {
namespace {

/// The files that would be left with a path or an import that leads nowhere, even after these rewrites.
Task<Result<Names>> stranded_by(Project& project, FileOrder order, const std::vector<Rewrite>& imports) {
  Result<Names> users = Names();
  if (order.to.empty()) users = co_await importers_of(project, order.path);
  if (!users) co_return users;
  for (const Match& line : co_await lines_naming(project, order.path)) {
    const auto rewrite = std::ranges::find(imports, line.path, &Rewrite::path);
    if (rewrite == imports.end() || rewrite->after.contains(trim(line.text))) users->insert(line.path);
  }
  co_return users;
}

/// Deletes or moves the file and rewrites the imports, unless that fails or breaks a test.
Task<Ending> carry_out(Steering& steering, FileOrder order, const std::vector<Rewrite>& imports) {
  Object args;
  args.set("path", order.path);
  co_await steering.put_on_trial(order.path);
  if (!order.to.empty()) {
    args.set("to", order.to);
    co_await steering.put_on_trial(order.to);
  }
  const Observation made = co_await steering.step(order.to.empty() ? "delete_file" : "move_file", args);
  std::optional<Ending> failure;
  if (made.failed) {
    const bool is_refused = steering.tools.writer.refused_tests().contains(order.path);
    failure = is_refused ? Ending{Stop::denied, ""} : Ending{Stop::tool_error, made.text};
  }
  if (!failure) failure = co_await change_all(steering, imports);
  if (!failure) {
    const Verdict verdict = co_await steering.test();
    if (!verdict.blamed.empty()) failure = Ending{Stop::tests_failed, backed_out(verdict.blamed, steering.task)};
  }
  if (failure) co_await steering.withdraw();
  co_await steering.accept();
  co_return failure.value_or(Ending{Stop::answer, made.text});
}

}  // namespace

Task<Ending> steer_file_order(Steering& steering) {
  Project& project = steering.tools.project;
  const Result<Texts> listed = co_await project.files();
  const Texts paths = listed ? *listed : Texts();
  const FileOrder order = read_file_order(steering.part.order, paths).value_or(FileOrder());
  if (!order.is_clear) co_return Ending{Stop::stuck, std::string(phrase(Phrase::unclear_file_order, steering.task))};
  Result<std::vector<Rewrite>> imports = std::vector<Rewrite>();
  if (!order.to.empty())
    imports = co_await imports_after(project, {order.path, normal_path(order.to).value_or(order.to)});
  if (!imports) co_return Ending{Stop::stuck, imports.failure().message};
  Result<Names> users = co_await stranded_by(project, order, *imports);
  if (!users) co_return Ending{Stop::stuck, users.failure().message};
  // The rest of the task may deal with a file that it names.
  const std::vector<NamedPath> named = paths_named(steering.options.task(), paths);
  for (const NamedPath& one : named) users->erase(one.path);
  if (!users->empty()) co_return Ending{Stop::stuck, still_used(*users, steering.task)};
  if (auto refusal = co_await obstacle_to(steering, *imports, 1)) co_return *refusal;

  Ending ending = co_await carry_out(steering, order, *imports);
  if (ending.stop != Stop::answer) co_return ending;
  const std::string_view stem = stem_of(order.path);
  Names holders = co_await files_with(project, std::string(stem.empty() ? file_name(order.path) : stem));
  std::erase_if(holders, [&](const std::string& path) {
    return path == order.to || std::ranges::contains(named, path, &NamedPath::path) ||
           (stem == stem_of(order.to) && std::ranges::contains(*imports, path, &Rewrite::path));
  });
  ending.text += may_still_refer(holders, steering.task);
  co_return ending;
}

}  // namespace pipit::coding
