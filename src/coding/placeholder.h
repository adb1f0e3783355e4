#pragma once

#include <string_view>

namespace pipit::coding {

/// A new line of `after`, such as `# ... rest unchanged`, that stands where code of `before` was. Empty when there is
/// none. The same words are left alone when they were there already, or displace nothing.
std::string_view find_placeholder(std::string_view before, std::string_view after);

}  // namespace pipit::coding
