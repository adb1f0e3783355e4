#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/result.h"
#include "schema/values.h"

namespace pipit {

/// Whether an ECMAScript pattern matches somewhere in the text, or nothing when the pattern is malformed.
using PatternEngine = std::optional<bool> (*)(const std::string& pattern, const std::string& text);

/// The host lends its regular expressions, which keeps the module small. Until it does, `pattern` is refused.
void set_pattern_engine(PatternEngine engine);
std::optional<bool> match_pattern(const std::string& pattern, const std::string& text);

/// A JSON Schema (draft 2020-12) that has been checked. Copies are cheap and share their data.
class Schema {
 public:
  struct Property {
    std::string_view name;
    const Json* node = nullptr;
    bool required = false;
  };
  using Nodes = std::vector<const Json*>;
  /// Reads a list or an object that arrived inside a string.
  using TextReader = std::optional<Json> (*)(std::string_view text);

  /// Accepts any object: the schema of a tool that declares none.
  Schema();

  /// Fails, naming the place and the fix, on a malformed schema or a keyword that cannot be honoured.
  static Result<Schema> compile(Json document);

  const Json& json() const;

  /// The first few ways in which `value` breaks the schema, as short sentences that a model can act on.
  std::vector<std::string> check(const Json& value) const;

  /// As `check`, for what will reach a tool. An object that lists its properties takes no others unless it says so,
  /// since a misspelt option would otherwise be ignored in silence, and an integer must be one that JavaScript holds.
  std::vector<std::string> check_arguments(const Json& value) const;

  /// Converts values only where the schema asks for another type and there is one reading. Lists what it changed.
  /// A value that passes `check_arguments` is left as it is.
  std::vector<std::string> coerce(Json& value, TextReader read = parse_json) const;

  /// Removes each null that stands for an optional property which cannot be null. `coerce` does this too.
  void drop_nulls(Json& value) const;

  /// The properties of the root object, in order, through `$ref` and `allOf`.
  std::vector<Property> parameters() const;

  // In the rest, a node is a part of `json()` itself, not a copy of one.

  /// What the node's `$ref` points to, or null when it has none.
  const Json* target(const Json& node) const;
  /// The node, and all that apply with it through `$ref` and `allOf`.
  Nodes parts(const Json& node) const;
  /// The types that the node may accept.
  Types types(const Json& node) const;
  /// The properties that these nodes declare or require between them.
  static std::vector<Property> properties(const Nodes& parts);

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace pipit
