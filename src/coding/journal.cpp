#include "coding/journal.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/storage.h"
#include "coding/words.h"
#include "effects/coding_output.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kKey = "journal";

Json encode_run(const JournalRun& run) {
  Json entries = Json::array();
  for (const JournalEntry& entry : run.entries) {
    entries.push_back(Object()
                          .set("path", entry.path)
                          .set("before", entry.before)
                          .set("after", entry.after)
                          .set("previous", entry.previous)
                          .set("mixed", entry.mixed)
                          .set("contested", entry.contested)
                          .set("folders", entry.folders)
                          .set("undone", entry.undone)
                          .set("merged", entry.merged)
                          .set("mode", entry.mode)
                          .take());
  }
  return Object().set("id", run.id).set("task", run.task).set("checkpoint", run.checkpoint).set("entries", entries);
}

JournalRun read_run(const Json& json) {
  JournalRun run{text_of(json, "id"), text_of(json, "task"), text_of(json, "checkpoint")};
  for (const Json& entry : member(json, "entries")) {
    run.entries.push_back({text_of(entry, "path"), text_of(entry, "before"), text_of(entry, "after"),
                           text_of(entry, "previous"), flag_of(entry, "mixed"), flag_of(entry, "contested"),
                           texts_of(entry, "folders"), flag_of(entry, "undone"), text_of(entry, "merged"),
                           int_of(entry, "mode")});
  }
  return run;
}

}  // namespace

std::string fingerprint_of(const Contents& contents) { return contents ? fingerprint(*contents) : ""; }

std::string JournalRun::key(const JournalEntry& entry, Side side) const {
  return concat({id, "-", std::to_string(&entry - entries.data()), side == Side::before ? ".before" : ".after"});
}

Task<Outcome> Journal::load() {
  if (loaded_) co_return Outcome();
  Outcome document = co_await load_document(host_, std::string(kKey));
  loaded_ = !document.failed();
  for (const Json& run : member(document.value, "runs")) runs.push_back(read_run(run));
  spent_checkpoints = texts_of(document.value, "spentCheckpoints");
  co_return document;
}

Host::Waiting Journal::save() {
  Json encoded = Json::array();
  for (const JournalRun& run : runs) encoded.push_back(encode_run(run));
  return store_document(host_, kKey,
                        Object().set("runs", std::move(encoded)).set("spentCheckpoints", spent_checkpoints));
}

Task<Outcome> Journal::forget(size_t run) {
  const JournalRun gone = std::move(runs[run]);
  runs.erase(runs.begin() + static_cast<ptrdiff_t>(run));
  Outcome saved = co_await save();
  for (const JournalEntry& entry : gone.entries) {
    if (saved.failed()) break;
    co_await discard(host_, gone.key(entry, Side::before));
    co_await discard(host_, gone.key(entry, Side::after));
  }
  co_return saved;
}

Task<Contents> Journal::stored(const JournalRun& run, const JournalEntry& entry, Side side) {
  const Json bytes = (co_await load_bytes(host_, run.key(entry, side))).take();
  const Contents contents = bytes.is_string() ? bytes.get_ref<const std::string&>() : Contents();
  co_return fingerprint_of(contents) == (side == Side::before ? entry.before : entry.after) ? contents : Contents();
}

const JournalEntry* Journal::latest(std::string_view path) const {
  const JournalEntry* found = nullptr;
  for (const JournalRun& run : runs) {
    for (const JournalEntry& entry : run.entries) found = entry.path == path && !entry.undone ? &entry : found;
  }
  return found;
}

std::vector<std::string> Journal::paths() const {
  Names paths;
  for (const JournalRun& run : runs) {
    for (const JournalEntry& entry : run.entries) paths.insert(entry.path);
  }
  return {paths.begin(), paths.end()};
}

Host::Waiting drop_checkpoint(Host& host, std::string_view ref) { return host.attempt(effects::GitDrop{ref}); }

Task<> remove_empty_folders(Project& project, const JournalEntry& entry) {
  for (const std::string& folder : entry.folders) {
    const Result<Place> place = co_await project.locate(folder);
    if (place && place->kind == Place::Kind::folder && place->path == folder) {
      co_await project.host.attempt(effects::Remove{folder});
    }
  }
  co_return {};
}

Task<Json> list_runs(Host& host, Json /*input*/) {
  Journal journal(host);
  (co_await journal.load()).take();
  Json runs = Json::array();
  for (size_t i = journal.runs.size(); i-- > 0;) {
    const JournalRun& run = journal.runs[i];
    std::vector<std::string> files;
    for (const JournalEntry& entry : run.entries) {
      if (entry.after != entry.before && !entry.undone) files.push_back(entry.path);
    }
    runs.push_back(results::JournalledRun{.id = run.id, .task = run.task, .files = files}.encode());
  }
  co_return runs;
}

Task<Json> diff_run(Host& host, Json input) {
  Project project(host, given::CodingInput{input});
  Journal journal(host);
  (co_await journal.load()).take();
  const std::string& id = given::RunDiffInput(input).id();
  const auto run = std::find_if(journal.runs.rbegin(), journal.runs.rend(),
                                [&](const JournalRun& candidate) { return id.empty() || candidate.id == id; });
  Json diffs = Json::array();
  if (run == journal.runs.rend()) co_return diffs;
  for (const JournalEntry& entry : run->entries) {
    if (entry.after == entry.before || entry.undone) continue;
    const Contents before = co_await journal.stored(*run, entry, Side::before);
    const Contents after = co_await journal.stored(*run, entry, Side::after);
    std::string diff =
        concat({"--- a/", entry.path, "\n+++ b/", entry.path, "\nA saved copy of this file is missing.\n"});
    if ((after || entry.after.empty()) && (before || entry.created()))
      diff = co_await project.diff(entry.path, before, after);
    results::FileDiff file{.path = entry.path, .created = entry.created(), .diff = diff};
    if (entry.after.empty()) file.deleted = true;
    diffs.push_back(std::move(file).encode());
  }
  co_return diffs;
}

}  // namespace pipit::coding
