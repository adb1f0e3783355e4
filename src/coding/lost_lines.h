#pragma once

#include <string_view>

namespace pipit::coding {

// A model may stop before the end of what it is rewriting, or skip a part, with nothing to show that it did.

/// Whether `rewritten` ends where `text` still has lines to go.
bool stops_early(std::string_view text, std::string_view rewritten);

/// Whether `rewritten` lacks lines of `text` that the task does not single out. It may be shorter only with
/// `may_remove`.
bool loses_lines(std::string_view text, std::string_view rewritten, std::string_view task, bool may_remove);

}  // namespace pipit::coding
