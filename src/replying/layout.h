#pragma once

#include "replying/voice.h"

namespace pipit::replying {

// JSON as a person reads it. `owner` is the tool whose labels apply.

/// On one line, as "mug, teapot" or "Blue mug (price: 12)".
std::string lay_inline(const Voice& voice, const Json& value, std::string_view owner);
/// A list or an object as lines that start with "- ".
std::string lay_out(const Voice& voice, const Json& value, std::string_view owner);
/// Joins the texts that are not empty.
std::string join_said(std::vector<std::string> texts, std::string_view separator);

}  // namespace pipit::replying
