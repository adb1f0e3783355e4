#pragma once

#include <vector>

#include "base/json.h"
#include "base/result.h"
#include "memory/store/entry.h"

namespace pipit::memory {

/// Checks one example: `Example` in bindings/memory/types.ts.
Result<Entry> read_example(const Json& example);
/// Throws "invalid-example", naming the first bad one.
std::vector<Entry> read_examples(const Json& examples);
/// Reads JSON Lines, which may hold comments, or one JSON array. Throws "invalid-example", naming the first bad line.
std::vector<Entry> read_lines(std::string_view text);

/// `{prompt, tool, args}`, with `learned` when it is true.
Json encode(const Entry& entry);
bool same_call(const Entry& a, const Entry& b);

}  // namespace pipit::memory
