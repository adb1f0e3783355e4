#pragma once

#include <string_view>
#include <vector>

#include "schema/tool.h"

namespace pipit::small {

/// Whether the request only says not to do something, as "don't unlock the door" does.
bool only_forbids(std::string_view request);

/// Whether it is a greeting, thanks or the like, in words that do not name this tool.
bool is_small_talk(std::string_view request, const Tool& tool);

/// The request, cut before each word that may start another one, such as "and" or "then".
std::vector<std::string_view> parts_of(std::string_view request);

size_t count_words(std::string_view request);

}  // namespace pipit::small
