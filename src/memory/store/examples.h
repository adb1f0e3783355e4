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

/// `StoredExample` in bindings/memory/types.ts.
Json encode(const Entry& entry);
Json encode(const std::vector<Entry>& entries);
/// Null for an example with no call.
Json args_of(const Entry& entry);
/// The call, in the form of `Entry::corrects`.
std::string call_text(const Entry& entry);
bool same_call(const Entry& a, const Entry& b);
/// Whether `stored` is a correction of the call that `seed` has.
bool overrules(const Entry& stored, const Entry& seed);

}  // namespace pipit::memory
