#pragma once

#include <string>
#include <vector>

#include "coding/project.h"

namespace pipit::coding {

/// A file that a run wrote. Contents are named by `fingerprint_of`.
struct JournalEntry {
  std::string path;
  /// As it was before the run.
  std::string before;
  /// As the run last wrote it.
  std::string after;
  /// As it was before that write. The journal is saved first, so a crash can leave either.
  std::string previous;
  /// It may hold changes of the user's that are not committed.
  bool mixed = false;
  /// Someone else changed it between two of the run's writes.
  bool contested = false;
  /// Folders that were made for it, the deepest first.
  std::vector<std::string> folders;
  /// A rollback has dealt with it, and left the run in the journal for another file's sake.
  bool undone = false;
  /// What a rollback made of it by merging.
  std::string merged;
  /// The permission bits of a file that was deleted or moved here, or zero.
  int mode = 0;

  bool created() const { return before.empty(); }
};

enum class Side { before, after };

struct JournalRun {
  std::string id;
  std::string task;
  /// The checkpoint's ref, if there is one.
  std::string checkpoint;
  std::vector<JournalEntry> entries;

  /// Where the bytes of an entry are stored.
  std::string key(const JournalEntry& entry, Side side) const;
};

/// Empty for a file that is not there.
std::string fingerprint_of(const Contents& contents);

/// The runs that wrote to a project and can be undone, the oldest first.
class Journal {
 public:
  explicit Journal(Host& host) : host_(host) {}

  /// Does nothing the second time.
  Task<Outcome> load();
  Host::Waiting save();
  /// Takes a run out, and then removes its stored bytes. Its checkpoint stays.
  Task<Outcome> forget(size_t run);

  /// The bytes of one side of an entry. Nothing when there was no file, or they are missing or damaged.
  Task<Contents> stored(const JournalRun& run, const JournalEntry& entry, Side side);

  /// What the latest run that wrote this file made of it, or null.
  const JournalEntry* latest(std::string_view path) const;
  /// Every file of every run, once.
  std::vector<std::string> paths() const;

  std::vector<JournalRun> runs;
  /// The checkpoints of runs that were undone, the oldest first.
  std::vector<std::string> spent_checkpoints;

 private:
  Host& host_;
  bool loaded_ = false;
};

Host::Waiting drop_checkpoint(Host& host, std::string_view ref);
/// Removes the folders that were made for an entry's file, if nothing is in them.
Task<> remove_empty_folders(Project& project, const JournalEntry& entry);

// Programs.

/// Returns `JournalledRun`s, the latest first.
Task<Json> list_runs(Host& host, Json input);
/// Returns the `FileDiff`s of the run `id`, or of the latest.
Task<Json> diff_run(Host& host, Json input);

}  // namespace pipit::coding
