#pragma once

#include <memory>
#include <vector>

#include "base/host.h"
#include "prompt/transcript.h"

namespace pipit {

/// What a request is run with, before any model is asked.
struct Setting {
  /// The tools that are active for this run.
  std::vector<Tool> tools;
  Transcript transcript;
  /// What memory said of the request. Null without a memory.
  Json recollection;
};

/// Gathers the tools, the pinned and recalled examples, and the session's latest turns.
Task<Setting> prepare(Host& host, const Json& input);

/// The program behind `contextExamples`: the examples that the prompt would hold.
Task<Json> list_context_examples(Host& host, Json input);

}  // namespace pipit
