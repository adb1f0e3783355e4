#pragma once

#include "base/json.h"

namespace pipit::replying {

/// One of the tables in tables.h.
struct Language {
  const std::string& code() const { return text_of(table, "code"); }
  /// Whether a word, in lower case, is in one of the table's lists.
  bool lists(std::string_view list, std::string_view word) const;

  Json table;
};

/// The language of a tag such as "es-MX". English stands in for one that has no table.
const Language& language_named(std::string_view tag);

/// The language of a conversation, whose messages are given the latest first. One that shows no language, such as a
/// name or a number, leaves it to those before.
const Language& language_of(const std::vector<std::string_view>& messages);

/// "es" for "es-MX".
inline std::string_view primary_subtag(std::string_view tag) { return tag.substr(0, tag.find('-')); }

}  // namespace pipit::replying
