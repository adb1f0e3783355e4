#pragma once

#include <string>
#include <string_view>

namespace pipit::coding {

/// The text with the forms that are newer than their grammar spelt as older ones. Every name stays at its offset, so a
/// tree of the result also describes the original.
std::string in_older_syntax(std::string_view grammar, std::string_view bytes);

}  // namespace pipit::coding
