#pragma once

#include <memory>

#include "actions/setting.h"
#include "agent/ask.h"

namespace pipit {

/// How a run reaches the deciding pipeline. Nothing else outside src/deciding may refer to `Decider`, so that the
/// module `core` is linked without it.
class Pipeline {
 public:
  /// `model` is null when there is none to ask. All that is given must outlive the pipeline.
  using Maker = std::unique_ptr<Pipeline> (*)(deciding::Sources& sources, Model* model, Setting& setting,
                                              const Question& question);
  /// A program that has the pipeline sets this to `deciding::make_pipeline`. Until then it fails.
  static Maker make;  // NOLINT(bugprone-dynamic-static-initializers): it starts as a constant.

  virtual ~Pipeline() = default;

  /// The next calls, a question, or words for a message that gets no call.
  virtual Task<Decision> decide() = 0;
  /// Only the calls that it would begin with.
  virtual Task<std::vector<ToolCall>> suggest() = 0;
  /// Whether `decide` has answered with a statement from the run's context or instructions.
  virtual bool has_quoted_fact() const = 0;
  /// Says which requests of the message have had no call. Empty when there are none.
  virtual std::string undone() const = 0;
};

}  // namespace pipit
