#pragma once

#include "base/host.h"

namespace pipit {

// The programs behind `warm`, which do what a first request would wait for. Each takes a run's input with any prompt,
// and calls none of the app's functions. They use different workers, and so run side by side.

/// Loads the memory's learners, the embedder, the reader and the weights, and reads the tools' descriptions.
Task<Json> warm_reader(Host& host, Json input);

/// Has a model that only proposes read the tools' prompt, unless the tools that it lists depend on the request.
Task<Json> warm_model(Host& host, Json input);

}  // namespace pipit
