#include "coding/recorder.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/storage.h"
#include "effects/coding_output.h"

namespace pipit::coding {
namespace {

constexpr size_t kKeptRuns = 100;

Failure not_journalled(const Outcome& outcome) {
  return {concat({"Not written, because the change could not be saved for rollback: ", outcome.message()})};
}

}  // namespace

Recorder::Recorder(Project& project, given::CodingInput options)
    : journal(project.host),
      project_(project),
      start_{options.id(), abbreviate(options.task(), 200)},
      git_(options.git()) {}

Task<Outcome> Recorder::make_checkpoint() {
  const auto tracked = co_await project_.host.attempt(effects::GitSurvey{});
  if (tracked.failed()) co_return tracked;
  std::vector<std::string> omit;
  for (const std::string_view path : split_paths(tracked->text())) {
    if (project_.secrets.covers(path)) omit.emplace_back(path);
  }
  const auto changes = co_await project_.host.attempt(effects::GitSurveyedChanges{});
  if (changes.failed()) co_return changes;
  std::vector<std::string> changed;
  for (const auto change : *changes) {
    const std::string& path = change.path();
    const bool clutter = path.ends_with('/') || (change.status() == "untracked" && is_skipped(path));
    if (!clutter && !project_.secrets.covers(path)) changed.push_back(path);
  }
  start_.checkpoint = "refs/pipit/checkpoints/" + start_.id;
  co_return co_await project_.host.attempt(effects::GitCheckpoint{
      {.ref = start_.checkpoint, .message = "Before: " + start_.task, .changed = changed, .omit = omit}});
}

Task<> Recorder::checkpoint() {
  if (!git_ || std::exchange(checkpointed_, true)) co_return {};
  co_await project_.secrets.survey();
  if (const Outcome outcome = co_await make_checkpoint(); outcome.failed()) {
    start_.checkpoint.clear();
    const std::string message = "No git checkpoint was made. Rollback works all the same. " + outcome.message();
    project_.host.emit(events::Notice{.message = message});
  }
  co_return {};
}

Task<std::optional<Failure>> Recorder::write(std::string path, Contents before, Contents after, int mode) {
  Outcome outcome = co_await journal.load();
  if (outcome.failed()) co_return not_journalled(outcome);
  const std::string now = fingerprint_of(before);
  const auto known = std::ranges::find(entries(), path, &JournalEntry::path);
  JournalEntry entry = known != entries().end() ? *known : co_await first_entry(path, now);
  if (entry.after != now) entry.contested = entry.mixed = true;
  entry.previous = now;
  entry.after = fingerprint_of(after);
  if (entry.mode == 0) entry.mode = mode;
  mode = entry.mode;

  const std::vector<JournalRun> runs_before = journal.runs;
  outcome = co_await record(std::move(entry), before);
  if (outcome.failed()) {
    journal.runs = runs_before;
    co_return not_journalled(outcome);
  }
  outcome = co_await put_file(project_.host, path, after, mode);
  if (outcome.failed()) {
    journal.runs = runs_before;
    co_await journal.save();
    co_return Failure{concat({path, " could not be written: ", outcome.message()})};
  }
  // Without these bytes a rollback cannot merge, and still restores a file that nobody else has changed.
  if (after) co_await store_bytes(project_.host, journal.runs.back().key(*journal.latest(path), Side::after), *after);
  co_await forget_old_runs();
  co_return std::nullopt;
}

Task<bool> Recorder::withdraw(std::string path, Contents earlier, bool is_quiet) {
  co_await journal.load();
  const Result<Place> place = co_await project_.locate(path);
  if (!place || place->path != path) co_return false;
  const Result<Contents> now = co_await project_.contents(*place);
  if (!now || *now == earlier) co_return static_cast<bool>(now);
  const size_t index = std::ranges::find(entries(), path, &JournalEntry::path) - entries().begin();
  if (index == entries().size()) co_return false;
  JournalEntry& known = journal.runs.back().entries[index];
  // A run that was stopped between saving the journal and writing has left the file as it was before that write.
  if (fingerprint_of(*now) == known.previous) known.after = known.previous;
  if (fingerprint_of(*now) != known.after) co_return false;
  if (co_await write(path, *now, earlier)) co_return false;
  const JournalEntry& entry = entries()[index];
  if (!earlier) co_await remove_empty_folders(project_, entry);
  if (is_quiet) co_return true;
  const std::string diff = co_await project_.diff(path, *now, earlier);
  project_.host.emit(events::FileChange{
      .undone = fingerprint_of(earlier) == entry.before, .path = path, .created = false, .diff = diff});
  co_return true;
}

Task<JournalEntry> Recorder::first_entry(std::string path, std::string before) {
  JournalEntry entry{.path = path, .before = before, .after = before, .mixed = !before.empty()};
  if (git_) {
    const Outcome status = co_await project_.host.attempt(effects::GitStatus{path});
    const JournalEntry* earlier = journal.latest(path);
    const bool is_agents = earlier != nullptr && earlier->after == before && !earlier->mixed;
    entry.mixed = status.failed() || (!status.value.empty() && !is_agents);
  }
  for (std::string_view folder = folder_of(path); entry.created() && !folder.empty(); folder = folder_of(folder)) {
    const Result<Place> place = co_await project_.locate(std::string(folder));
    if (!place || place->kind != Place::Kind::missing) break;
    entry.folders.emplace_back(folder);
  }
  co_return entry;
}

Task<Outcome> Recorder::record(JournalEntry entry, const Contents& before) {
  if (entries().empty()) journal.runs.push_back(start_);
  JournalRun& run = journal.runs.back();
  const auto known = std::ranges::find(run.entries, entry.path, &JournalEntry::path);
  if (known != run.entries.end()) {
    *known = std::move(entry);
  } else {
    const std::string key = run.key(run.entries.emplace_back(std::move(entry)), Side::before);
    Outcome stored = before ? co_await store_bytes(project_.host, key, *before) : co_await discard(project_.host, key);
    if (stored.failed()) co_return stored;
  }
  co_return co_await journal.save();
}

Task<> Recorder::forget_old_runs() {
  while (journal.runs.size() > kKeptRuns) {
    const std::string ref = journal.runs.front().checkpoint;
    co_await journal.forget(0);
    if (git_ && !ref.empty()) co_await drop_checkpoint(project_.host, ref);
  }
  co_return {};
}

const std::vector<JournalEntry>& Recorder::entries() const {
  return (!journal.runs.empty() && journal.runs.back().id == start_.id ? journal.runs.back() : start_).entries;
}

std::vector<std::string> Recorder::changed_files() const {
  std::vector<std::string> paths;
  for (const JournalEntry& entry : entries()) {
    if (entry.after != entry.before) paths.push_back(entry.path);
  }
  return paths;
}

std::vector<std::string> Recorder::undone_files() const {
  std::vector<std::string> paths;
  for (const JournalEntry& entry : entries()) {
    if (entry.after == entry.before) paths.push_back(entry.path);
  }
  return paths;
}

void Recorder::note_command_changes(const std::vector<std::string>& paths) {
  changed_by_commands_.insert(paths.begin(), paths.end());
  changing_commands_ += paths.empty() ? 0 : 1;
}

bool Recorder::deleted(std::string_view path) const {
  return std::ranges::any_of(entries(),
                             [&](const JournalEntry& entry) { return entry.path == path && entry.after.empty(); });
}

std::string Recorder::state() const {
  std::string state(changing_commands_, '$');
  for (const JournalEntry& entry : entries()) {
    if (entry.after != entry.before) state += concat({entry.path, "\n", entry.after, "\n"});
  }
  return state;
}

Task<Json> withdraw_attempts(Host& host, Json input) {
  const given::CodingInput options(input);
  Project project(host, options);
  Recorder recorder(project, options);
  for (const auto file : given::WithdrawInput(input).files()) {
    co_await recorder.withdraw(file.path(), file.has_bytes() ? from_byte_string(file.bytes()) : Contents());
  }
  co_return Json();
}

}  // namespace pipit::coding
