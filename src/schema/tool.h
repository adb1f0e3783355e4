#pragma once

#include <span>
#include <string>
#include <vector>

#include "schema/schema.h"

namespace pipit {

inline constexpr size_t kMaxTools = 4096;
inline constexpr size_t kMaxToolNameBytes = 128;

struct Tool {
  std::string name;
  std::string description;
  Schema parameters;
  /// Calling it again with the same arguments may give something new.
  bool repeatable = false;
  bool needs_approval = false;
  /// Whether it only looks something up, if the app says.
  std::optional<bool> read_only;
  /// The parameters whose values the app lists.
  std::vector<std::string> records;
};

using Tools = std::span<const Tool>;

struct ToolCall {
  std::string tool;
  Json args = Json::object();
};

/// Reads an array of `{name, description, parameters, repeatable, needsApproval, readOnly, records}`.
/// Throws "invalid-tool", "invalid-schema" or "limit", naming the tool.
std::vector<Tool> read_tools(const Json& definitions);

/// Letters of any script, digits, and `_-./:`.
bool is_tool_name_byte(char c);

const Tool* find_tool(Tools tools, std::string_view name);

}  // namespace pipit
