#include "agent/guards.h"

#include "base/text.h"

namespace pipit {

CallKey::CallKey(const ToolCall& call) : tool(call.tool), text(call.tool + canonical(call.args)) {}

std::string Guards::refusal(const CallKey& call, bool repeatable) const {
  if (const auto run = last_run_.find(call.text); !repeatable && run != last_run_.end()) {
    if (run->second == changes_) {
      return concat(
          {"Not run: this exact ", call.tool,
           " call was already applied, and nothing has changed since. Use its result, or do something else."});
    }
  }
  if (const auto failures = failures_.find(call.tool); failures != failures_.end()) {
    if (failures->second >= kMaxFailures) {
      return concat({"Not run: ", call.tool, " is blocked after failing twice in a row. Use a different tool."});
    }
  }
  return {};
}

std::string Guards::record(const CallKey& call, bool failed, bool changed) {
  if (changed) ++changes_;
  last_run_[call.text] = changes_;
  if (!failed) {
    failures_.clear();
  } else if (++failures_[call.tool] == kMaxFailures) {
    return concat({"\nWarning: ", call.tool,
                   " has failed twice in a row, and will not run again until another tool "
                   "has succeeded. Change your approach."});
  }
  return {};
}

void Guards::allow_again(const CallKey& call) { last_run_.erase(call.text); }

}  // namespace pipit
