#include "coding/git_tools.h"

#include "base/text.h"
#include "coding/bytes.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxListed = 200;
constexpr std::string_view kClean = "Nothing has changed since the last commit, ignored and secret files aside.";

struct GitChange {
  std::string path;
  std::string status;
};

/// Tracked files come first, since a project may have any number of others.
Task<Result<std::vector<GitChange>>> changes_of(Project& project) {
  co_await project.secrets.survey();
  const auto status = co_await project.host.attempt(effects::GitStatus{});
  if (status.failed()) co_return Failure{status.message()};
  std::vector<GitChange> changes;
  for (const bool untracked : {false, true}) {
    for (const auto listed : *status) {
      GitChange change{listed.path(), listed.status()};
      if ((change.status == "untracked") != untracked || project.secrets.covers(change.path)) continue;
      if (!untracked || !is_skipped(change.path)) changes.push_back(std::move(change));
    }
  }
  co_return changes;
}

/// What is at this very path. A link is refused, since git holds the link and not what it leads to.
Task<Result<Contents>> own_contents(Project& project, std::string path) {
  const Result<Place> place = co_await project.locate(path);
  if (!place || place->path != path) co_return Failure{path + " is a link."};
  co_return co_await project.contents(*place);
}

std::string left_out(size_t count) { return concat({"[", counted(count, "more file"), " left out.]"}); }

}  // namespace

Task<ToolResult> git_status(Project& project) {
  const Result<std::vector<GitChange>> changes = co_await changes_of(project);
  if (!changes) co_return changes.failure();
  std::vector<std::string> lines;
  for (const GitChange& change : *changes) {
    if (lines.size() < kMaxListed) lines.push_back(concat({change.status, ": ", change.path}));
  }
  if (changes->size() > kMaxListed) lines.push_back(left_out(changes->size() - kMaxListed));
  co_return lines.empty() ? std::string(kClean) : join(lines, "\n");
}

Task<ToolResult> git_diff(Project& project, size_t max_bytes) {
  const Result<std::vector<GitChange>> changes = co_await changes_of(project);
  if (!changes) co_return changes.failure();
  std::string text;
  size_t shown = 0;
  for (; shown < changes->size() && text.size() < max_bytes; ++shown) {
    const std::string& path = (*changes)[shown].path;
    if (path.ends_with('/')) {
      text += concat({"[Not shown: the changes in ", path, ", which is a repository of its own.]\n"});
      continue;
    }
    const std::optional<Failure> hidden = co_await project.check_shown(path);
    const Result<Contents> now = hidden ? *hidden : co_await own_contents(project, path);
    const Outcome committed = co_await project.host.attempt(effects::GitCommitted{path});
    if (!now || committed.failed()) {
      text += concat({"[Not shown: ", now ? committed.message() : now.failure().message, "]\n"});
      continue;
    }
    const std::string diff = co_await project.diff(path, decode_contents(committed.value), *now);
    text += concat({head(diff, max_bytes), diff.size() > max_bytes ? "\n[The diff is cut.]\n" : ""});
  }
  if (shown < changes->size()) text += left_out(changes->size() - shown);
  co_return text.empty() ? std::string(kClean) : text;
}

Task<ToolResult> git_commit(Project& project, Journal& journal, std::string message) {
  if (trim(message).empty()) co_return Failure{"Give a commit message."};
  const Outcome loaded = co_await journal.load();
  if (loaded.failed()) co_return Failure{loaded.message()};
  const auto status = co_await project.host.attempt(effects::GitStatus{});
  if (status.failed()) co_return Failure{status.message()};
  std::vector<std::string> paths;
  std::vector<std::string> mixed;
  std::string note;
  co_await project.secrets.survey();
  for (const auto change : *status) {
    const std::string& path = change.path();
    if (path.ends_with('/')) note += concat({" Left out, as a repository of its own: ", path, "."});
    const JournalEntry* entry = journal.latest(path);
    if (entry == nullptr || project.secrets.covers(path)) continue;
    const Result<Contents> now = co_await own_contents(project, path);
    (!entry->mixed && now && fingerprint_of(*now) == entry->after ? paths : mixed).push_back(path);
  }
  if (!mixed.empty()) note += " Left out, since they also hold the user's uncommitted changes: " + join(mixed, ", ");
  if (paths.empty()) co_return "There is nothing to commit." + note;

  if (!co_await project.approve({.type = "commit", .message = message, .paths = paths})) {
    co_return denied("the commit");
  }
  const auto commit = co_await project.host.attempt(effects::GitCommit{.paths = paths, .message = message});
  if (commit.failed()) co_return Failure{abbreviate((co_await project.secrets.values())->mask(commit.message()), 2000)};
  constexpr size_t kShortHash = 7;
  const std::string_view hash = head(commit->text(), kShortHash);
  ToolResult result = concat({"Committed ", join(paths, ", "), " as ", hash, ".", note});
  result.changed = true;
  co_return result;
}

}  // namespace pipit::coding
