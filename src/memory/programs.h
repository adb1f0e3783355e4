#pragma once

#include "base/host.h"

// All that a `Memory` in TypeScript does. bindings/effects/memory.ts declares the inputs and the results.
namespace pipit::memory {

/// Comes first. An instance of the core holds one memory.
Task<Json> open_memory(Host& host, Json input);
Task<Json> add_examples(Host& host, Json input);
Task<Json> remove_examples(Host& host, Json input);
Task<Json> clear_examples(Host& host, Json input);
Task<Json> list_examples(Host& host, Json input);
Task<Json> take_snapshot(Host& host, Json input);
Task<Json> recall_examples(Host& host, Json input);

// These need no open memory.
Task<Json> learn_skill(Host& host, Json input);
Task<Json> check_examples(Host& host, Json input);

}  // namespace pipit::memory
