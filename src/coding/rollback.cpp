#include "coding/rollback.h"

#include "base/error.h"
#include "base/text.h"
#include "coding/bytes.h"
#include "coding/journal.h"
#include "coding/line_diff.h"
#include "coding/storage.h"
#include "effects/coding_output.h"

namespace pipit::coding {
namespace {

/// A file may have grown since the run wrote it.
constexpr size_t kMaxUndoneBytes = 8 * kMaxFileBytes;
/// The checkpoints of this many undone runs stay, since they also show what tests did.
constexpr size_t kKeptCheckpoints = 10;

class Rollback {
 public:
  Rollback(Host& host, const Json& input)
      : host_(host),
        project_(host, given::CodingInput(input)),
        journal_(host),
        force_(given::RollbackInput(input).force()),
        skip_(given::RollbackInput(input).skip()) {
    if (force_ && skip_) fail("invalid-option", "A rollback takes force or skip, and not both.");
  }

  Task<Json> run() {
    (co_await journal_.load()).take();
    std::optional<effects::Text> task;
    if (!journal_.runs.empty()) {
      task = journal_.runs.back().task;
      co_await undo_run(journal_.runs.back());
    }
    results::RollbackResult result{.task = task,
                                   .text = task ? account() : "There is no run to undo.",
                                   .restored = restored_,
                                   .removed = removed_,
                                   .conflicts = conflicts_};
    for (results::SavedCopy& copy : copies_) result.copies.push_back(std::move(copy));
    co_return std::move(result).encode();
  }

 private:
  std::string account() const {
    const bool has_undone = !restored_.empty() || !removed_.empty();
    std::string text =
        conflicts_.empty() ? (has_undone ? "Rolled back." : "Nothing was left to roll back.")
        : is_mixed_ ? "Only partly rolled back. The project now holds a part of the run's changes, and may not work."
                    : "Not rolled back.";
    const auto add = [&](std::string_view label, const std::vector<std::string>& paths) {
      if (!paths.empty()) text += concat({"\n", label, replace_all(join(paths, ", "), "\n", " ")});
    };
    add("Restored: ", restored_);
    add("Your later edits were kept in: ", merged_);
    add("Removed: ", removed_);
    add("Kept, since they changed after the run: ", conflicts_);
    return text;
  }

  Task<> undo_run(JournalRun& run) {
    // Backwards, so that a folder is empty by the time the file that it was made for has gone.
    for (size_t i = run.entries.size(); i-- > 0;) {
      JournalEntry& entry = run.entries[i];
      if (!entry.undone) entry.undone = co_await undo(run, entry);
      is_mixed_ = is_mixed_ || (entry.undone && entry.before != entry.after);
      if (!entry.undone) {
        conflicts_.insert(conflicts_.begin(), entry.path);
        const Contents original = co_await journal_.stored(run, entry, Side::before);
        if (original) co_await keep(run, entry, "original", *original);
      }
      co_await remove_empty_folders(project_, entry);
    }
    if (!conflicts_.empty() && !skip_) {
      (co_await journal_.save()).take();
      co_return {};
    }
    std::vector<std::string>& spent = journal_.spent_checkpoints;
    if (!run.checkpoint.empty()) spent.push_back(run.checkpoint);
    for (; spent.size() > kKeptCheckpoints; spent.erase(spent.begin())) co_await drop_checkpoint(host_, spent.front());
    (co_await journal_.forget(journal_.runs.size() - 1)).take();
    co_return {};
  }

  /// Returns false for a conflict, and the file is then as it was.
  Task<bool> undo(const JournalRun& run, JournalEntry& entry) {
    const Result<Place> place = co_await project_.locate(entry.path);
    // A link that has taken the place of the file, or of a folder above it, is the user's doing.
    if (!place || place->path != entry.path) co_return false;
    const Result<Contents> found = co_await project_.contents(*place, kMaxUndoneBytes);
    if (!found) co_return false;
    const Contents& now = *found;
    const std::string state = fingerprint_of(now);
    const bool was_withdrawn = entry.after == entry.before && state != entry.previous;
    if (state == entry.before || was_withdrawn || (now && state == entry.merged)) co_return true;
    const Contents original = co_await journal_.stored(run, entry, Side::before);
    if (!original && !entry.created()) {
      if (skip_) co_return false;
      fail("store-damaged", concat({"The saved copy of ", entry.path, " is missing or damaged, so the file was kept.",
                                    run.checkpoint.empty() ? "" : " Git has it in ", run.checkpoint,
                                    " Roll back with skip to go past it."}));
    }
    Contents target = original;
    if (entry.contested || (state != entry.after && state != entry.previous)) {
      const Contents written = co_await journal_.stored(run, entry, Side::after);
      const Contents merged =
          !entry.contested && written && now && original ? merge_changes(*written, *now, *original) : Contents();
      // When the run's change is not in the file, it may be in a stash or on another branch, and may come back.
      if (merged && merged != now) {
        co_await keep(run, entry, "original", *original);
        entry.merged = fingerprint(*merged);
        (co_await journal_.save()).take();
        target = merged;
        merged_.insert(merged_.begin(), entry.path);
      } else if (!force_) {
        co_return false;
      } else if (now) {
        co_await keep(run, entry, "overwritten", *now);
      }
    }
    (co_await put_file(host_, entry.path, target, entry.mode)).take();
    std::vector<std::string>& list = target ? restored_ : removed_;
    list.insert(list.begin(), entry.path);
    co_return true;
  }

  /// Stores bytes under a key that nothing ever discards.
  Task<> keep(const JournalRun& run, const JournalEntry& entry, std::string_view holds, std::string_view bytes) {
    std::string name(tail(file_name(entry.path), 60));
    for (char& c : name) c = is_name_character(c) || c == '.' ? c : '-';
    const std::string key = concat({"kept-", run.id, "-", tail(fingerprint(bytes), 10), "-", name});
    (co_await store_bytes(host_, key, bytes)).take();
    copies_.insert(copies_.begin(), results::SavedCopy{.path = entry.path, .holds = holds, .key = key});
    co_return {};
  }

  Host& host_;
  Project project_;
  Journal journal_;
  const bool force_;
  const bool skip_;
  /// Some of the run's changes are undone, now or by an earlier try.
  bool is_mixed_ = false;
  std::vector<std::string> restored_;
  /// Those of `restored_` that were merged around later edits.
  std::vector<std::string> merged_;
  std::vector<std::string> removed_;
  std::vector<std::string> conflicts_;
  std::vector<results::SavedCopy> copies_;
};

}  // namespace

Task<Json> roll_back(Host& host, Json input) {
  Rollback rollback(host, input);
  co_return co_await rollback.run();
}

}  // namespace pipit::coding
