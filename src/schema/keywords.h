#pragma once

#include <string_view>

namespace pipit {

/// What a keyword's value must be.
enum class KeywordValue {
  anything,
  flag,
  text,
  texts,
  list,
  count,
  number,
  positive,
  /// A number, or draft 4's flag.
  exclusive_bound,
  types,
  pattern,
  schema,
  schema_list,
  /// A schema, or draft 7's list of them.
  items,
  schema_map,
  pattern_map,
  /// For each property, a list of names or a schema.
  dependencies,
};

struct Keyword {
  std::string_view name;
  KeywordValue value = KeywordValue::anything;
  /// Its schemas apply to the same value, so a `$ref` that returns through it would never end.
  bool in_place = false;
};

/// A keyword that is honoured or is a known annotation. Null for any other.
const Keyword* find_keyword(std::string_view name);

}  // namespace pipit
