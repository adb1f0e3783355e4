#pragma once

#include <map>
#include <string>

#include "schema/tool.h"

namespace pipit {

/// A call as the guards know it.
struct CallKey {
  explicit CallKey(const ToolCall& call);

  std::string tool;
  /// The same for calls that differ only in the order of their arguments.
  std::string text;
};

/// Keeps a run from going round in circles: no repeats, no third failure in a row, no endless stalling.
class Guards {
 public:
  /// Why this call may not run, in words for the model. Empty when it may.
  std::string refusal(const CallKey& call, bool repeatable) const;

  /// Notes a call that ran. Returns a warning to add to its observation, or nothing.
  std::string record(const CallKey& call, bool failed, bool changed);

  /// Lets this call run once more, since the model can no longer see what it gave.
  void allow_again(const CallKey& call);

  /// Notes whether a step did anything.
  void count_step(bool stalled) { stalls_ = stalled ? stalls_ + 1 : 0; }
  bool stuck() const { return stalls_ >= kMaxStalls; }

 private:
  static constexpr int kMaxStalls = 4;
  static constexpr int kMaxFailures = 2;

  /// How many changes there had been when each call last ran.
  std::map<std::string, int> last_run_;
  std::map<std::string, int> failures_;
  int changes_ = 0;
  int stalls_ = 0;
};

}  // namespace pipit
