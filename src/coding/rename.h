#pragma once

#include <string>

namespace pipit::coding {

/// A file's plain text with one identifier renamed. A name that is also an ordinary word is left alone in comments,
/// strings and prose, where it may mean something else.
std::string rename_in(std::string_view path, std::string_view text, std::string_view from, std::string_view to);

}  // namespace pipit::coding
