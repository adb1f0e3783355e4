#include "prompt/form.h"

#include "base/text.h"

namespace pipit {
namespace {

/// A tool with a parameter named like a member of the flat form has its arguments under "args".
bool needs_nested_args(const Json& properties) { return properties.contains("tool") || properties.contains("thought"); }

std::string write_flat_call(const ToolCall& call, std::string_view thought) {
  Object flat;
  if (!thought.empty()) flat.set("thought", thought);
  flat.set("tool", call.tool);
  if (needs_nested_args(call.args)) return spaced(flat.set("args", call.args));
  for (const auto& [name, value] : members_of(call.args)) flat.set(name, value);
  return spaced(flat);
}

std::string write_text_call(const ToolCall& call, std::string_view thought) {
  const std::string start = concat({thought.empty() ? "" : "Thought: ", thought, thought.empty() ? "" : "\n"});
  const std::string_view input = call.args.empty() ? "" : "\nAction Input: ";
  return concat({start, "Action: ", call.tool, input, call.args.empty() ? "" : spaced(call.args)});
}

std::string tool_grammar(Grammar& grammar, Form form, const Offer& offer, const Tool& tool) {
  Grammar::Members members;
  if (offer.narrow) offer.narrow(tool, grammar, members);
  if (form != Form::json) {
    const Frame& frame = frame_of(form);
    const std::string args = frame.notation.is_json ? grammar.object(tool.parameters, members)
                                                    : frame.notation.expression(grammar, tool.parameters, frame.end);
    return concat({Grammar::literal(concat({tool.name, frame.before_args})), " ", args});
  }
  std::string leading = Grammar::literal(concat({R"("tool": )", dump(tool.name)}));
  if (offer.thoughts) {
    leading = concat(
        {Grammar::literal(R"("thought": )"), " ", grammar.any_string(), " ", Grammar::literal(", "), " ", leading});
  }
  if (needs_nested_args(member(tool.parameters.json(), "properties"))) {
    const std::string args = grammar.object(tool.parameters, members);
    return concat({R"("{" )", leading, " ", Grammar::literal(R"(, "args": )"), " ", args, R"( "}")"});
  }
  members.leading = std::move(leading);
  return grammar.object(tool.parameters, members);
}

/// Points a schema's references at where it will stand in a larger one.
void move_references(Json& node, std::string_view place) {
  if (!node.is_structured()) return;
  if (const std::string& target = text_of(node, "$ref"); target.starts_with('#')) {
    node["$ref"] = concat({"#/$defs/", place, ".", replace_all(std::string_view(target).substr(1), "/", ".")});
  }
  for (Json& child : node) move_references(child, place);
}

/// Copies each place that `node` refers to into `definitions`, since servers follow only `#/$defs/name`.
void hoist_references(const Json& node, const Json& document, std::string_view place, Json& definitions) {
  if (!node.is_structured()) return;
  if (const std::string& target = text_of(node, "$ref"); target.starts_with('#')) {
    const std::string name = concat({place, ".", replace_all(std::string_view(target).substr(1), "/", ".")});
    if (!definitions.contains(name)) {
      const Json* found = &document;
      for (const std::string_view key : split(target, '/')) found = key == "#" ? found : &member(*found, key);
      Json copy = found->is_object() ? *found : Json::object();
      move_references(copy, place);
      definitions[name] = std::move(copy);
      hoist_references(*found, document, place, definitions);
    }
  }
  for (const Json& child : node) hoist_references(child, document, place, definitions);
}

Json tool_schema(const Tool& tool, bool thoughts, std::string_view place, Json& definitions) {
  hoist_references(tool.parameters.json(), tool.parameters.json(), place, definitions);
  Json parameters = tool.parameters.json();
  move_references(parameters, place);
  for (const char* keyword : {"$defs", "definitions", "$schema"}) {
    if (parameters.is_object()) parameters.erase(keyword);
  }

  Object properties;
  std::vector<std::string> required;
  const auto add = [&](const std::string& name, Json schema) {
    properties.set(name, std::move(schema));
    required.push_back(name);
  };
  if (thoughts) add("thought", Object().set("type", "string"));
  add("tool", Object().set("type", "string").set("const", tool.name));
  const Json& own = member(parameters, "properties");
  const bool is_composed = parameters.contains("anyOf") || parameters.contains("oneOf") ||
                           parameters.contains("allOf") || parameters.contains("$ref");
  if (needs_nested_args(own) || is_composed) {
    add("args", parameters);
  } else {
    for (const auto& [name, schema] : members_of(own)) properties.set(name, schema);
    for (std::string& name : texts_of(parameters, "required")) required.push_back(std::move(name));
  }
  return Object()
      .set("type", "object")
      .set("properties", properties)
      .set("required", required)
      .set("additionalProperties", false);
}

}  // namespace

const Frame& frame_of(Form form) {
  static const Frame bracket{"[ACTION:", " ", ", ARGS: ", "]"};
  static const Frame smollm{"<tool_call>", R"([{"name": ")", R"(", "arguments": )", "}]</tool_call>"};
  return form.frame != nullptr ? *form.frame : form == Form::smollm ? smollm : bracket;
}

bool lists_tools_itself(Form form) { return form == Form::native || form.kind == Form::learned; }

std::string write_call(Form form, const ToolCall& call, std::string_view thought) {
  if (form == Form::json) return write_flat_call(call, thought);
  if (form == Form::text) return write_text_call(call, thought);
  const Frame& frame = frame_of(form);
  return concat(
      {frame.opening, frame.before_name, call.tool, frame.before_args, frame.notation.write(call.args), frame.end});
}

std::string write_observation(Form form, std::string_view text) {
  if (form == Form::bracket) return concat({"[System Observation: ", text, "]"});
  const Frame& frame = frame_of(form);
  return concat({frame.before_result, text, frame.after_result});
}

std::string call_grammar(Form form, const Offer& offer, bool opened) {
  Grammar grammar;
  std::vector<std::string> calls;
  calls.reserve(offer.tools.size());
  for (const Tool& tool : offer.tools) calls.push_back(tool_grammar(grammar, form, offer, tool));
  if (form == Form::json) return grammar.text(Grammar::choice(calls));
  const Frame& frame = frame_of(form);
  const std::string start = Grammar::literal(concat({opened ? "" : frame.opening, frame.before_name}));
  return grammar.text(concat({start, " ", Grammar::choice(calls), " ", Grammar::literal(frame.end)}));
}

Json call_schema(const Offer& offer) {
  Json calls = Json::array();
  Json definitions = Json::object();
  for (const Tool& tool : offer.tools) {
    calls.push_back(tool_schema(tool, offer.thoughts, concat({"tool", std::to_string(calls.size())}), definitions));
  }
  Object schema;
  schema.set("anyOf", std::move(calls));
  if (!definitions.empty()) schema.set("$defs", std::move(definitions));
  return schema;
}

}  // namespace pipit
