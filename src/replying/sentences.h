#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pipit::replying {

/// A text's sentences, trimmed. A line ends one too.
std::vector<std::string> sentences_of(std::string_view text);

}  // namespace pipit::replying
