#pragma once

#include <optional>

#include "agent/ask.h"

namespace pipit {

/// Lets memory shape the first step of a run. `recollection` is what `Memory.recall` gave for the request.
/// It may change the transcript's examples and the question's offer, and for a local model it may decide the step.
Task<std::optional<Decision>> consult_memory(Model& model, Transcript& transcript, Question& question,
                                             const Json& recollection);

}  // namespace pipit
