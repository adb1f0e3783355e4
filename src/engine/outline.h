#pragma once

#include <span>
#include <string>
#include <string_view>

namespace pipit::engine {

/// An outline is texts that a reply is likely to hold in that order, with other text between them, such as the keys of
/// an object. Gives the rest of the one that `reply` has begun, or nothing. An empty reply has begun the first.
std::string_view rest_of_outline(std::span<const std::string> outline, std::string_view reply);

}  // namespace pipit::engine
