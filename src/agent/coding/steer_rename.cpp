#include <algorithm>

#include "agent/coding/steering.h"
#include "agent/coding/wording.h"
#include "base/text.h"
#include "coding/cues.h"
#include "coding/rename.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kFillers =
    "rename|to|into|as|the|a|an|in|from|it|function|method|class|variable|constant|all|every|everywhere|across|files|"
    "and|"
    "please|of|en|zu|um|para|por|la|le|el|die";

struct Renaming {
  std::string from;
  std::string to;
};

bool defines(const Focus& focus, std::string_view name) {
  return std::ranges::any_of(focus.files, [&](const SourceFile& file) {
    return std::ranges::any_of(file.parts, [&](const Part& part) { return part.name == name || part.owner == name; });
  });
}

/// The first name in the task that the project defines, and the name that follows it.
std::optional<Renaming> read_renaming(std::string task, const Focus& focus) {
  for (const NamedPath& named : paths_named(task, focus.paths)) {
    task = replace_all(replace_all(task, named.path, " "), file_name(named.path), " ");
  }
  Renaming renaming;
  bool after_to = false;
  for (const std::string_view name : names_in(task)) {
    const bool is_filler = is_listed(kFillers, to_lower(name));
    if (renaming.from.empty()) {
      if (!is_filler && defines(focus, name)) renaming.from = name;
    } else if (!is_filler && (renaming.to.empty() || after_to)) {
      renaming.to = name;
      if (after_to) break;
    }
    after_to = !renaming.from.empty() && is_listed("to|into|as", name);
  }
  return renaming.to.empty() || renaming.to == renaming.from ? std::nullopt : std::optional(renaming);
}

/// The rest of a task such as "rename it and make it return a list", or of a plan for more, is the model's.
bool asks_for_more(const Steering& steering) {
  const bool is_plan = contains(steering.task, "\n2.");
  if (is_plan) return !asks_to_rename(text_of(steering.options, "context")) && asks_to_change(steering.task);
  return contains_any(fold_case(steering.task), " and make| and add| and change| and fix| и добав| и сделай|并添加");
}

struct Rewrite {
  std::string path;
  std::string before;
  std::string after;
};

Task<Result<std::vector<Rewrite>>> plan_rewrites(Project& project, Renaming renaming) {
  const Search search{"", {renaming.from}};
  const auto paths = co_await project.files({}, search);
  if (!paths) co_return paths.failure();
  std::vector<Rewrite> rewrites;
  for (const std::string& path : *paths) {
    const Result<File> file = co_await project.read(path);
    // A record of the past keeps the name that things had.
    if (!file || !has_name(file->bytes, renaming.from) || starts_with_any(to_lower(stem_of(path)), "change|history"))
      continue;
    std::string before = plain_text(file->bytes);
    std::string after = rename_in(path, before, renaming.from, renaming.to);
    if (after == before) continue;
    if (language_of(path) != Language::other && rename_in(path, before, renaming.to, "") != before) {
      co_return Failure{concat({"Nothing was renamed: ", path, " already uses the name ", renaming.to, "."})};
    }
    rewrites.push_back({path, std::move(before), std::move(after)});
  }
  co_return rewrites;
}

}  // namespace

Task<std::optional<Ending>> steer_rename(Steering& steering) {
  const std::optional<Renaming> renaming = read_renaming(steering.request, co_await steering.look({}));
  if (!renaming) co_return std::nullopt;
  co_await steering.step("grep", Object().set("pattern", concat({"\\b", renaming->from, "\\b"})));
  const Result<std::vector<Rewrite>> rewrites = co_await plan_rewrites(steering.tools.project, *renaming);
  if (!rewrites) co_return Ending{Stop::stuck, rewrites.failure().message};
  // Half a rename is worse than none.
  if (static_cast<int>(rewrites->size()) > steering.loop.steps_left()) {
    co_return Ending{Stop::max_steps, concat({"Nothing was renamed: it takes a step for each of ",
                                              counted(rewrites->size(), "file"), ". Raise maxSteps."})};
  }
  size_t done = 0;
  while (done < rewrites->size() && co_await steering.change((*rewrites)[done].path, (*rewrites)[done].after)) ++done;
  const bool complete = done == rewrites->size();
  const bool can_test = complete && steering.loop.steps_left() > 0;
  const Verdict verdict = can_test ? co_await steering.test() : Verdict();
  if (complete && verdict.blamed.empty()) {
    if (asks_for_more(steering)) co_return std::nullopt;
    co_return Ending{Stop::answer,
                     std::string(phrase(verdict.report.ran() ? Phrase::tests_pass : Phrase::done, steering.task))};
  }
  if (static_cast<int>(done) > steering.loop.steps_left()) {
    co_return Ending{Stop::max_steps, "The rename did not work, and too few steps are left to undo it. Roll it back."};
  }
  while (done-- > 0) {
    co_await steering.change((*rewrites)[done].path, (*rewrites)[done].before,
                             phrase(Phrase::backing_out, steering.task));
  }
  co_return complete ? Ending{Stop::tests_failed, std::string(phrase(Phrase::backed_out, steering.task))}
                     : Ending{Stop::tool_error, "A file could not be changed, so the rename was undone."};
}

}  // namespace pipit::coding
