#pragma once

#include "coding/project.h"

namespace pipit::coding {

/// The `web_search` tool. It reads the replies of SearXNG and of the Stack Exchange API.
Task<ToolResult> web_search(Host& host, std::string query);

}  // namespace pipit::coding
