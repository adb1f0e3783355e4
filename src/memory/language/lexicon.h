#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pipit::memory {

/// What a function word does. Examples teach everything about an app, but no app writes examples to teach "don't".
enum Kind : uint16_t {
  /// Leaving it out changes nothing: "please", "the".
  kFiller = 1U << 0U,
  /// It says nothing by itself about the tool or a value. Fillers, pronouns and links are all glue.
  kGlue = 1U << 1U,
  /// It forbids what follows: "don't".
  kForbids = 1U << 2U,
  /// It negates, perhaps only a detail: "not", "without".
  kNegates = 1U << 3U,
  /// Its clause says how things are, not how they should be: "is", "left".
  kDescribes = 1U << 4U,
  /// At the start of a request, it asks for information.
  kAsks = 1U << 5U,
  /// It links a request to the one before: "too", "instead".
  kLinks = 1U << 6U,
  kPronoun = 1U << 7U,
  kStartsClause = 1U << 8U,
};

/// The kinds of a word in lower case.
uint16_t kinds_of(std::string_view word);

/// A word in lower case without its ending, so that "locked" meets "lock".
std::string stem(std::string_view word);

/// Whether two stems are opposites: a listed pair such as "on" and "off", or a pair such as "mute" and "unmute".
bool are_opposite(std::string_view a, std::string_view b);
/// Whether a stem is in a listed pair.
bool is_polar(std::string_view term);

}  // namespace pipit::memory
