#pragma once

#include <string_view>

namespace pipit::coding {

/// The edits that turn one line into the other, as a share of the longer. Spaces and the style of quotes do not count.
double distance_between(std::string_view line, std::string_view other);

}  // namespace pipit::coding
