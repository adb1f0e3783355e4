#pragma once

#include <string>
#include <string_view>

namespace pipit::memory {

/// Whether the text has a letter that is not Latin. A Chinese request may be mostly an English title.
bool is_other_script(std::string_view text);

/// The text with a space in place of each run of Latin words.
std::string without_latin(std::string_view text);

}  // namespace pipit::memory
