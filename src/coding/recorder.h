#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coding/journal.h"

namespace pipit::coding {

/// Makes one run's writes, each in such a way that it can be undone.
class Recorder {
 public:
  /// Reads the options `id`, `task` and `git`.
  Recorder(Project& project, const Json& options);

  /// Snapshots the project in git, the first time. A failure is only a notice, since rollback rests on the journal.
  Task<> checkpoint();
  /// Journals the change and then makes it. Nothing is written unless the journal was saved.
  Task<std::optional<Failure>> write(std::string path, Contents before, std::string after);

  /// The files whose bytes differ from before the run.
  std::vector<std::string> changed_files() const;
  bool created(std::string_view path) const;
  /// The same whenever the run's files are, and empty when they are as they began.
  std::string state() const;

  Journal journal;

 private:
  const std::vector<JournalEntry>& entries() const;
  Task<JournalEntry> first_entry(std::string path, std::string before);
  Task<Outcome> record(JournalEntry entry, const Contents& before);
  Task<> forget_old_runs();

  Project& project_;
  /// This run as it is before its first write.
  JournalRun start_;
  bool git_;
  bool checkpointed_ = false;
};

}  // namespace pipit::coding
