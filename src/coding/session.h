#pragma once

#include <string>
#include <vector>

#include "base/host.h"

namespace pipit::coding {

struct SessionTurn {
  /// Of its run.
  std::string id;
  std::string task;
  /// Empty if the run was stopped or failed.
  std::string answer;
  std::vector<std::string> changed_files;
};

/// A conversation about a project, as it is stored.
struct Session {
  /// Of the turns that are no longer kept.
  std::string summary;
  std::vector<SessionTurn> turns;
  /// The sum of its runs' `usage`.
  Json usage = Json::object();
};

/// Fails for one that is damaged, or from a later version.
Task<Session> load_session(Host& host);
/// A failure is only a notice, since the run's work stands without it.
Task<> save_session(Host& host, const Session& session);

/// The program that returns a `SessionHistory`.
Task<Json> read_session(Host& host, Json input);

}  // namespace pipit::coding
