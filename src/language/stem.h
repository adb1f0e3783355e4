#pragma once

#include <string>
#include <string_view>

namespace pipit {

/// A word in lower case without its inflection, so that "close", "closes" and "closed" are one.
std::string stem(std::string_view word);

}  // namespace pipit
