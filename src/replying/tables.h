#pragma once

#include <span>
#include <string_view>

namespace pipit::replying {

/// One JSON object for each language, English first. `phrases` has the members of English's, with no other slots.
/// The rest tells the runtime what it reads:
/// - `letters` and `words` are what few other languages write. `script` is the first and last of an alphabet.
/// - `linking` are words that state nothing by themselves, and `you` those that address the reader.
/// - `talk` has samples of the small talk that each of these phrases answers.
std::span<const std::string_view> language_tables();

}  // namespace pipit::replying
