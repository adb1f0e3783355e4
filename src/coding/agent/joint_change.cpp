#include "coding/agent/joint_change.h"

#include "base/text.h"
#include "coding/agent/wording.h"
#include "coding/bytes.h"

namespace pipit::coding {

Task<std::optional<Ending>> obstacle_to(Steering& steering, const std::vector<Rewrite>& rewrites, int other_steps) {
  Writer& writer = steering.tools.writer;
  std::vector<std::string> tests;
  for (const Rewrite& rewrite : rewrites) {
    if (writer.may_change_tests() || !co_await writer.is_test_change(rewrite.path, rewrite.before, rewrite.after))
      continue;
    tests.push_back(rewrite.path);
  }
  if (!tests.empty())
    co_return Ending{Stop::denied, concat({phrase(Phrase::needs_edit_tests, steering.task), join(tests, ", ")})};
  if (rewrites.empty() || static_cast<int>(rewrites.size()) + other_steps < steering.loop.steps_left())
    co_return std::nullopt;
  co_return Ending{Stop::max_steps,
                   concat({"It takes a step for each of ", counted(rewrites.size(), "file"), ". Raise maxSteps."})};
}

Task<std::optional<Ending>> change_all(Steering& steering, const std::vector<Rewrite>& rewrites) {
  for (const Rewrite& rewrite : rewrites) {
    if (!co_await steering.change(rewrite.path, plain_text(rewrite.before), plain_text(rewrite.after)))
      co_return Ending{Stop::tool_error, concat({rewrite.path, " could not be changed."})};
  }
  co_return std::nullopt;
}

}  // namespace pipit::coding
