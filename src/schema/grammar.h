#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "schema/schema.h"

namespace pipit {

/// Builds a GBNF grammar. Methods return expressions, which callers put side by side, with spaces, to make others.
/// JSON is laid out as models write it, `{"a": 1, "b": [2, 3]}`, so white space is fixed and cannot run on.
class Grammar {
 public:
  /// How an object's members may differ from what its schema says.
  struct Members {
    /// Expressions for the values of some properties, such as the paths that exist.
    std::map<std::string, std::string> values;
    /// An expression for members that come before the schema's own, such as `"tool": "dim"`.
    std::string leading;
  };

  /// Exactly this text.
  static std::string literal(std::string_view text);
  /// Any one of these expressions. Common beginnings are merged, so that a matcher follows one path and not hundreds:
  /// pass expressions as they are, since a `rule` hides how they begin.
  static std::string choice(const std::vector<std::string>& expressions);

  /// Names an expression, and returns the name. Equal expressions share a rule.
  std::string rule(const std::string& expression);
  /// Any JSON string.
  std::string any_string();
  /// JSON of the shape of `node`, a part of `schema`. What a grammar cannot say is left to `Schema::check`.
  std::string value(const Schema& schema, const Json& node);
  /// The object that `schema` describes.
  std::string object(const Schema& schema, const Members& members);

  /// The finished grammar, which accepts `root`.
  std::string text(const std::string& root) const;

 private:
  friend class ValueGrammar;

  /// A name for a rule that refers to itself, to be defined once its expression is known.
  std::string new_name();
  void define(const std::string& name, const std::string& expression);

  std::map<std::string, std::string> names_;
  std::string definitions_;
  std::string any_value_;
  int rule_count_ = 0;
};

}  // namespace pipit
