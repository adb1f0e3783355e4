#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "schema/grammar.h"

namespace pipit {

/// How a call's arguments are written. The defaults are JSON's, inside its braces.
struct Notation {
  struct Around {
    /// From the end of the key.
    std::string before = R"(": )";
    std::string after;
  };

  bool is_json = true;
  std::string before_key = "\"";
  /// Around a value that is written as JSON.
  Around value;
  /// Around a text, if texts are written as they are, with no quotes or escapes. A tag in `after` ends it.
  std::optional<Around> text;
  std::string separator = ", ";
  /// Whether lists and objects are JSON too.
  bool nests_json = true;

  std::string write(const Json& args) const;
  std::string write_member(std::string_view name, const Json& given) const;
  /// A member as far as it is the same whatever its value.
  std::string write_key(std::string_view name) const;
  /// What follows that. The end of a text is left out, since models write it in one token with what comes next.
  std::string write_open_value(const Json& given) const;

  /// An expression for the arguments of `schema`, which `end` follows. `Grammar::object` is the one for JSON.
  std::string expression(Grammar& grammar, const Schema& schema, std::string_view end) const;
};

/// From the first `<` through the `>` after it, or nothing.
std::string_view first_tag(std::string_view text);
/// The length of the start that two texts share, in whole characters.
size_t shared_start(std::string_view a, std::string_view b);

/// JSON with the spaces that models write, and that `Grammar` expects.
std::string spaced(const Json& value);

}  // namespace pipit
