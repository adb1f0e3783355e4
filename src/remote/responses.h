#pragma once

#include <vector>

#include "base/json.h"

// OpenAI's Responses API, in the terms of chat completions.
namespace pipit::remote {

/// Whether this is an event of that API, or one of its whole responses.
bool is_from_responses(const Json& message);

/// The chunks that say the same. Each finished item is also in a delta's `output_items`, to be sent back.
std::vector<Json> chunks_from_responses(const Json& message);

/// Moves the members of a body that that API knows by other names.
void rename_for_responses(Json& body);

}  // namespace pipit::remote
