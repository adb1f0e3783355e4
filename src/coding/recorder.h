#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coding/journal.h"

namespace pipit::coding {

/// Makes one run's writes, each in such a way that it can be undone.
class Recorder {
 public:
  Recorder(Project& project, given::CodingInput options);

  /// Snapshots the project in git, the first time. A failure is only a notice, since rollback rests on the journal.
  Task<> checkpoint();
  /// Journals the change and then makes it. Nothing is written unless the journal was saved. `mode` is what a file
  /// had that is deleted, or moved to this path.
  Task<std::optional<Failure>> write(std::string path, Contents before, Contents after, int mode = 0);
  /// Takes an attempt back, by giving a file contents that it had earlier in the run, and reports that as an event
  /// unless it `is_quiet`.
  /// A file that someone else has changed since is left alone. Returns whether the file now has those contents.
  Task<bool> withdraw(std::string path, Contents earlier, bool is_quiet = false);

  /// The files whose bytes differ from before the run.
  std::vector<std::string> changed_files() const;
  /// The files that the run wrote, and that are as they began.
  std::vector<std::string> undone_files() const;
  /// Notes files that a command changed. They have no place in the journal.
  void note_command_changes(const std::vector<std::string>& paths);
  const Names& changed_by_commands() const { return changed_by_commands_; }
  bool deleted(std::string_view path) const;
  /// The same whenever the run's files are, and empty when they are as they began.
  std::string state() const;

  Journal journal;

 private:
  Task<Outcome> make_checkpoint();
  const std::vector<JournalEntry>& entries() const;
  Task<JournalEntry> first_entry(std::string path, std::string before);
  Task<Outcome> record(JournalEntry entry, const Contents& before);
  Task<> forget_old_runs();

  Project& project_;
  /// This run as it is before its first write.
  JournalRun start_;
  bool git_;
  bool checkpointed_ = false;
  Names changed_by_commands_;
  size_t changing_commands_ = 0;
};

/// The program that takes back what a stopped or failed run had on trial. Its input is the run's, with `files`: each
/// `{path, bytes}` as it was before.
Task<Json> withdraw_attempts(Host& host, Json input);

}  // namespace pipit::coding
