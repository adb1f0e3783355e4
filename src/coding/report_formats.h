#pragma once

#include <optional>

#include "coding/test_report.h"

namespace pipit::coding {

/// Tells the format from the text. It fills in `cases` and `is_complete`, and `output` for a runner that prints nothing
/// but its report. Nothing when the text is no report, or is cut short.
std::optional<TestReport> read_report(std::string_view text);

}  // namespace pipit::coding
