#include "base/text.h"
#include "schema/grammar.h"
#include "target.h"

namespace pipit {

/// The input is a JSON array of a schema and a value.
void fuzz(std::string_view text) {
  set_pattern_engine(
      [](const std::string& pattern, const std::string& subject) { return std::optional(subject.contains(pattern)); });
  const std::optional<Json> input = parse_json(text);
  if (!input || items_of(*input).size() != 2) return;
  const Result<Schema> schema = Schema::compile((*input)[0]);
  if (!schema) return;

  const Json& given = (*input)[1];
  const bool is_valid = schema->check_arguments(given).empty();
  require(!is_valid || schema->check(given).empty(), "valid arguments are valid by the standard");
  Json coerced = given;
  schema->coerce(coerced);
  require(!is_valid || dump(coerced) == dump(given), "coercion leaves a valid value alone");

  Grammar grammar;
  require(!grammar.object(*schema, {}).empty(), "every schema has a grammar for an object");
  require(!grammar.value(*schema, schema->json()).empty(), "every schema has a grammar for a value");
}

}  // namespace pipit
