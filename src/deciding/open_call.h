#pragma once

#include <optional>

#include "deciding/request.h"
#include "prompt/transcript.h"

namespace pipit::deciding {

/// A request that has not run yet. Its messages are kept, not its values, and are weighed again with each new one.
struct OpenCall {
  struct Said {
    std::string text;
    values::Clock clock;
    /// The parameter that we had just asked for.
    std::string asked;
  };

  /// The one that a session's latest turn left. Turns that do not say, as 0.1.0's, leave one when they end in a
  /// question.
  static std::optional<OpenCall> of(const std::vector<Turn>& turns, const values::Clock& clock);
  Json json() const;

  std::string tool;
  std::vector<Said> messages;
  /// The parameter that we asked for last, and the values that we offered for it.
  std::string asked;
  Json listed;
  /// Each of those as a button or a user would say it.
  std::vector<std::string> answers;
  /// What a yes runs: `{calls, origins, source}`, or null.
  Json offered;
  /// Other messages have come since.
  bool is_set_aside = false;
};

/// The latest call in the turns.
std::optional<Precedent> find_precedent(const Transcript& transcript);

}  // namespace pipit::deciding
