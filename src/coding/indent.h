#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "coding/bytes.h"

namespace pipit::coding {

/// Indents `new_lines` for the file `text`, given that what the model wrote as `old_lines` is `matched` there.
/// Fails when no one shift, or change between tabs and spaces, explains the difference.
Result<std::vector<std::string>> reindent(std::string_view text, const Lines& matched, const Lines& old_lines,
                                          const Lines& new_lines);

/// For an exact match at `start`. One line given without its indentation matches all the same, and further new lines
/// would then land at the margin: this indents them. Any other `new_text` is returned as it is.
Result<std::string> fit_after_indentation(std::string_view text, size_t start, std::string_view old_text,
                                          std::string_view new_text);

}  // namespace pipit::coding
