#pragma once

#include "agent/model.h"
#include "prompt/transcript.h"

namespace pipit::small {

struct Arguments {
  Json values = Json::object();
  /// A required parameter that the request gives no value for. When set, `values` is not whole.
  std::string missing;
};

/// Has a local model fill in a tool's parameters one at a time, and holds each value against what was said.
/// The result has not been checked against the schema as a whole.
Task<Arguments> fill_arguments(Model& model, const Transcript& transcript, const Tool& tool);

}  // namespace pipit::small
