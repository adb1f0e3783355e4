// The words that tell a model which tools it has, and how to call them.
#include "base/text.h"
#include "prompt/form.h"

namespace pipit {
namespace {

/// A parameter's schema without its description, or just its type when that is all there is.
std::string describe_type(const Json& schema) {
  if (!schema.is_object()) return "any";
  const std::string& type = text_of(schema, "type");
  const size_t plain_size = schema.contains("description") ? 2 : 1;
  if (!type.empty() && schema.size() == plain_size) return type;
  Json rest = schema;
  rest.erase("description");
  return rest.empty() ? "any" : dump(rest);
}

void list_tool(std::string& text, const Tool& tool) {
  text += concat({"- ", tool.name, tool.description.empty() ? "" : ": ", tool.description, "\n"});
  const Json& parameters = tool.parameters.json();
  for (const char* keyword : {"anyOf", "oneOf", "allOf", "$ref", "$defs", "definitions"}) {
    if (!parameters.contains(keyword)) continue;
    text += concat({"    Arguments: ", dump(parameters), "\n"});
    return;
  }
  for (const auto& [name, schema, required] : tool.parameters.parameters()) {
    const Json& node = schema == nullptr ? member(parameters, "additionalProperties") : *schema;
    const std::string& description = text_of(node, "description");
    text += concat({"    ", name, " (", describe_type(node), required ? ")" : ", optional)",
                    description.empty() ? "" : ": ", description, "\n"});
  }
}

std::string_view pattern_of(Form form, bool thoughts) {
  switch (form.kind) {
    case Form::json:
      return thoughts ? R"({"thought": "why", "tool": "tool_name", "argument": "value"})"
                      : R"({"tool": "tool_name", "argument": "value"})";
    case Form::text: return "Thought: why\nAction: tool_name\nAction Input: {\"argument\": \"value\"}";
    default: return {};
  }
}

std::string call_pattern(Form form, const Offer& offer) {
  const std::string_view pattern = pattern_of(form, offer.thoughts);
  if (!pattern.empty()) return std::string(pattern);
  return write_call(form, {"tool_name", Object().set("argument", "value")});
}

}  // namespace

std::string describe_offer(Form form, const Offer& offer) {
  if (offer.tools.empty() || lists_tools_itself(form)) return {};
  std::string text = "You can use these tools:\n";
  for (const Tool& tool : offer.tools) list_tool(text, tool);
  text += concat({"\nTo use a tool, reply in exactly this form:\n", call_pattern(form, offer)});
  if (offer.chat) {
    text += "\nIf no tool fits, or the user has not given a value that the tool needs, reply in plain words.";
  }
  return text;
}

std::string form_reminder(Form form, const Offer& offer) {
  const std::string_view otherwise = offer.chat ? " If no tool is needed, answer in plain words." : "";
  if (form == Form::native) return concat({"Make the call again, corrected.", otherwise});
  return concat({"Reply again in this form: ", call_pattern(form, offer), otherwise});
}

}  // namespace pipit
