#include "schema/tool.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "effects/actions.h"

namespace pipit {
namespace {

Schema read_parameters(const std::string& tool, const Json& document) {
  if (document.is_null()) return {};
  Result<Schema> schema = Schema::compile(document);
  const auto refuse = [&](std::string_view problem) {
    fail("invalid-schema", concat({"The schema of the tool ", quote(tool), " is invalid. ", problem}));
  };
  if (!schema) refuse(schema.failure().message);
  if ((schema->types(schema->json()) & kObjectType) == 0) {
    refuse(R"(Arguments are an object: write {"type": "object", "properties": {...}}.)");
  }
  return std::move(*schema);
}

Tool read_tool(given::ToolDescription definition) {
  const std::string& name = definition.name();
  if (name.empty())
    fail("invalid-tool", concat({"A tool needs a name, and this one has none: ", show(definition.json())}));
  if (name.size() > kMaxToolNameBytes || !std::ranges::all_of(name, is_tool_name_byte)) {
    fail("invalid-tool", concat({"Rename the tool ", quote(name), ": use up to 128 letters, digits and _ - . / :"}));
  }
  if (definition.has_description() && !member(definition.json(), "description").is_string()) {
    fail("invalid-tool", concat({"The description of the tool ", quote(name), " must be a string."}));
  }
  Tool tool{name, definition.description(), read_parameters(name, definition.parameters()), definition.repeatable(),
            definition.needs_approval()};
  if (definition.has_read_only()) tool.read_only = definition.read_only();
  tool.records = definition.records();
  for (const std::string& parameter : tool.records) {
    if (std::ranges::contains(tool.parameters.parameters(), parameter, &Schema::Property::name)) continue;
    fail("invalid-tool", concat({"The tool ", quote(name), " has records for ", quote(parameter),
                                 ", which is not in its inputSchema."}));
  }
  return tool;
}

}  // namespace

std::vector<Tool> read_tools(const Json& definitions) {
  if (!definitions.is_array() && !definitions.is_null()) {
    fail("invalid-tool", "Pass the tools as an array of {name, description, parameters}.");
  }
  if (definitions.size() > kMaxTools) {
    fail("limit", concat({"There are ", std::to_string(definitions.size()), " tools. Offer at most 4,096."}));
  }
  std::vector<Tool> tools;
  tools.reserve(definitions.size());
  std::set<std::string> names;
  for (const auto definition : given::ListOf<given::ToolDescription>(definitions)) {
    const Tool& tool = tools.emplace_back(read_tool(definition));
    if (!names.insert(tool.name).second) {
      fail("invalid-tool", concat({"Two tools are named ", quote(tool.name), ". Rename one."}));
    }
  }
  return tools;
}

bool is_tool_name_byte(char c) {
  return is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80 || c == '_' || c == '-' || c == '.' ||
         c == '/' || c == ':';
}

const Tool* find_tool(Tools tools, std::string_view name) {
  const auto found = std::ranges::find(tools, name, &Tool::name);
  return found == tools.end() ? nullptr : &*found;
}

}  // namespace pipit
