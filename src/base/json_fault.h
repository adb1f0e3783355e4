#pragma once

#include <string_view>

namespace pipit {

/// The line, counted from 1, at which text that `parse_json` refuses goes wrong.
size_t line_of_json_fault(std::string_view text);

}  // namespace pipit
