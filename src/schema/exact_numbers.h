// Arguments reach a tool as JavaScript's doubles, which round most integers past 2^53 without a word.
#pragma once

#include <optional>
#include <string_view>

#include "base/json.h"

namespace pipit {

/// Whether this is an integer that JavaScript would turn into another.
bool is_beyond_javascript(const Json& value);
/// The first such integer anywhere in a value, or null.
const Json* find_beyond_javascript(const Json& value);
/// As `parse_json`, but nothing for a number past 2^53 whose digits were lost in reading it.
std::optional<Json> parse_exactly(std::string_view text);

}  // namespace pipit
