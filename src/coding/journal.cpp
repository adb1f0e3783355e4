#include "coding/journal.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "coding/bytes.h"
#include "coding/storage.h"
#include "coding/words.h"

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
                          .take());
  }
  return Object().set("id", run.id).set("task", run.task).set("checkpoint", run.checkpoint).set("entries", entries);
}

JournalRun read_run(const Json& json) {
  JournalRun run{text_of(json, "id"), text_of(json, "task"), text_of(json, "checkpoint")};
  for (const Json& entry : member(json, "entries")) {
    run.entries.push_back({text_of(entry, "path"), text_of(entry, "before"), text_of(entry, "after"),
                           text_of(entry, "previous"), flag_of(entry, "mixed"), flag_of(entry, "contested"),
                           texts_of(entry, "folders")});
  }
  return run;
}

Task<Contents> stored(Host& host, std::string key) {
  const Json bytes = (co_await load_bytes(host, std::move(key))).take();
  co_return bytes.is_string() ? bytes.get_ref<const std::string&>() : Contents();
}

enum class Undone { already, restored, removed, conflict };

Task<Undone> undo(Project& project, const JournalRun& run, const JournalEntry& entry) {
  const Result<Place> place = co_await project.locate(entry.path);
  // A link that has taken the place of the file, or of a folder above it, is the user's doing.
  if (!place || place->path != entry.path) co_return Undone::conflict;
  const Result<Contents> contents = co_await project.contents(*place);
  if (!contents) co_return Undone::conflict;
  const std::string now = fingerprint_of(*contents);
  if (now == entry.before) co_return Undone::already;
  if (entry.contested || (now != entry.after && now != entry.previous)) co_return Undone::conflict;
  if (entry.created()) {
    co_await project.host.perform("remove", path_input(entry.path));
    co_return Undone::removed;
  }
  const Contents original = co_await stored(project.host, run.key(entry, "before"));
  if (fingerprint_of(original) != entry.before) {
    fail("store-damaged", concat({"The saved copy of ", entry.path, " is missing or damaged, so the file was kept.",
                                  run.checkpoint.empty() ? "" : " Git has it in ", run.checkpoint}));
  }
  co_await project.host.perform("write", Object().set("path", entry.path).set("bytes", to_byte_string(*original)));
  co_return Undone::restored;
}

}  // namespace

std::string fingerprint_of(const Contents& contents) { return contents ? fingerprint(*contents) : ""; }

std::string JournalRun::key(const JournalEntry& entry, std::string_view side) const {
  return concat({id, "-", std::to_string(&entry - entries.data()), ".", side});
}

Task<Outcome> Journal::load() {
  if (loaded_) co_return Outcome();
  Outcome document = co_await load_document(host_, std::string(kKey));
  loaded_ = !document.failed();
  for (const Json& run : member(document.value, "runs")) runs.push_back(read_run(run));
  co_return document;
}

Host::Waiting Journal::save() {
  Json encoded = Json::array();
  for (const JournalRun& run : runs) encoded.push_back(encode_run(run));
  return store_document(host_, kKey, Object().set("runs", std::move(encoded)));
}

Task<Outcome> Journal::forget(size_t run) {
  const JournalRun gone = std::move(runs[run]);
  runs.erase(runs.begin() + static_cast<ptrdiff_t>(run));
  Outcome saved = co_await save();
  for (const JournalEntry& entry : gone.entries) {
    if (saved.failed()) break;
    co_await discard(host_, gone.key(entry, "before"));
    co_await discard(host_, gone.key(entry, "after"));
  }
  co_return saved;
}

const JournalEntry* Journal::latest(std::string_view path) const {
  const JournalEntry* found = nullptr;
  for (const JournalRun& run : runs) {
    for (const JournalEntry& entry : run.entries) found = entry.path == path ? &entry : found;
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

Task<Json> roll_back(Host& host, Json input) {
  Project project(host, input);
  Journal journal(host);
  (co_await journal.load()).take();
  std::vector<std::string> restored;
  std::vector<std::string> removed;
  std::vector<std::string> conflicts;
  Json task;
  if (!journal.runs.empty()) {
    const JournalRun& run = journal.runs.back();
    task = run.task;
    // Backwards, so that a folder is empty by the time the file that it was made for has gone.
    for (size_t i = run.entries.size(); i-- > 0;) {
      const JournalEntry& entry = run.entries[i];
      const Undone undone = co_await undo(project, run, entry);
      auto& list = undone == Undone::restored ? restored : undone == Undone::removed ? removed : conflicts;
      if (undone != Undone::already) list.insert(list.begin(), entry.path);
      for (const std::string& folder : entry.folders) {
        const Result<Place> place = co_await project.locate(folder);
        if (place && place->kind == Place::Kind::folder && place->path == folder) {
          co_await host.attempt("remove", path_input(folder));
        }
      }
    }
    (co_await journal.forget(journal.runs.size() - 1)).take();
  }
  co_return Object().set("task", task).set("restored", restored).set("removed", removed).set("conflicts", conflicts);
}

Task<Json> list_runs(Host& host, Json /*input*/) {
  Journal journal(host);
  (co_await journal.load()).take();
  Json runs = Json::array();
  for (size_t i = journal.runs.size(); i-- > 0;) {
    const JournalRun& run = journal.runs[i];
    std::vector<std::string> files;
    for (const JournalEntry& entry : run.entries) {
      if (entry.after != entry.before) files.push_back(entry.path);
    }
    runs.push_back(Object().set("id", run.id).set("task", run.task).set("files", files).take());
  }
  co_return runs;
}

Task<Json> diff_run(Host& host, Json input) {
  Project project(host, input);
  Journal journal(host);
  (co_await journal.load()).take();
  const std::string& id = text_of(input, "id");
  const auto run = std::find_if(journal.runs.rbegin(), journal.runs.rend(),
                                [&](const JournalRun& candidate) { return id.empty() || candidate.id == id; });
  Json diffs = Json::array();
  if (run == journal.runs.rend()) co_return diffs;
  for (const JournalEntry& entry : run->entries) {
    if (entry.after == entry.before) continue;
    Contents before = co_await stored(host, run->key(entry, "before"));
    Contents after = co_await stored(host, run->key(entry, "after"));
    const std::string diff = co_await project.diff(entry.path, std::move(before), std::move(after));
    diffs.push_back(Object().set("path", entry.path).set("created", entry.created()).set("diff", diff).take());
  }
  co_return diffs;
}

}  // namespace pipit::coding
