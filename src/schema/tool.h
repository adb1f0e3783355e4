#pragma once

#include <span>
#include <string>
#include <vector>

#include "schema/schema.h"

namespace pipit {

struct Tool {
  std::string name;
  std::string description;
  Schema parameters;
  /// Calling it again with the same arguments may give something new.
  bool repeatable = false;
  bool needs_approval = false;
};

using Tools = std::span<const Tool>;

struct ToolCall {
  std::string tool;
  Json args = Json::object();
};

/// Reads an array of `{name, description, parameters, repeatable, needsApproval}`.
/// Throws "invalid-tool", "invalid-schema" or "limit", naming the tool.
std::vector<Tool> read_tools(const Json& definitions);

const Tool* find_tool(Tools tools, std::string_view name);

}  // namespace pipit
