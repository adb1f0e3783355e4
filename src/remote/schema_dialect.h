#pragma once

#include <string>

#include "base/json.h"

// A translated schema accepts at least what the original does. What it cannot say is left to `Schema::check`.
namespace pipit::remote {

/// For servers that turn a schema into a grammar, and fail on patterns and long repetitions.
Json grammar_schema(const Json& schema);

/// The `json_schema` member of OpenAI's `response_format`. Strict mode wants an object at the root and every property
/// required, so the reply goes under a wrapper property and what was optional becomes nullable.
Json strict_format(const Json& schema);

/// A reply to `strict_format(schema)`, as a reply to `schema`. Text that is not JSON is left as it is.
std::string undo_strict_format(const std::string& reply, const Json& schema);

}  // namespace pipit::remote
