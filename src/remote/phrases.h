#pragma once

#include <algorithm>

#include "base/text.h"

namespace pipit::remote {

/// Whether the text holds any of these phrases, which have `|` between them.
inline bool mentions(std::string_view text, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, '|'), [&](std::string_view phrase) { return text.contains(phrase); });
}

}  // namespace pipit::remote
