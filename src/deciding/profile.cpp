#include "deciding/profile.h"

#include <algorithm>

#include "base/text.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

using Type = Parameter::Type;

/// A node with all that applies to it, and its alternatives, so that a nullable type reads as the type.
Schema::Nodes variants_of(const Schema& schema, const Json& node) {
  Schema::Nodes nodes = schema.parts(node);
  for (const Json* part : schema.parts(node)) {
    for (const char* keyword : {"anyOf", "oneOf"}) {
      for (const Json& other : items_of(member(*part, keyword))) {
        for (const Json* inner : schema.parts(other)) nodes.push_back(inner);
      }
    }
  }
  return nodes;
}

const Json& keyword_of(const Schema::Nodes& nodes, std::string_view keyword) {
  static const Json absent;
  const auto found = std::ranges::find_if(nodes, [&](const Json* node) { return !member(*node, keyword).is_null(); });
  return found == nodes.end() ? absent : member(**found, keyword);
}

std::optional<double> bound_of(const Schema::Nodes& nodes, std::string_view keyword) {
  // Libraries write the range of a safe integer for one that has no bounds.
  constexpr double kUnbounded = 1e15;
  const Json& bound = keyword_of(nodes, keyword);
  if (!bound.is_number() || std::abs(bound.get<double>()) > kUnbounded) return std::nullopt;
  return bound.get<double>();
}

Options options_of(const Schema::Nodes& nodes) {
  Options options;
  const auto add = [&](const Json& value, const Json& node) {
    if (value.is_null()) return;
    const std::string spelled = value.is_string() ? spaced_name(as_text(value)) : dump(value);
    const std::string& title = text_of(node, "title");
    options.push_back(make_option(value, title.empty() ? spelled : title, text_of(node, "description")));
  };
  for (const Json* node : nodes) {
    for (const Json& value : items_of(member(*node, "enum"))) add(value, {});
    add(member(*node, "const"), *node);
  }
  return options;
}

Type type_for(Types types, const values::Slot& slot, const Options& options) {
  using enum values::Slot::Kind;
  const bool is_number = types != 0 && (types & ~kNumberType) == 0;
  if (slot.kind == date || slot.kind == time || slot.kind == date_time) {
    return options.empty() ? Type::moment : Type::choice;
  }
  if (is_number && !slot.layout.empty()) return Type::moment;
  if (is_number || slot.kind == duration) return Type::number;
  if (!options.empty()) return Type::choice;
  if (slot.kind == currency || slot.kind == unit) return Type::unit;
  if (types == kBooleanType) return Type::flag;
  return types == kStringType ? Type::text : Type::whole;
}

Parameter named(std::string_view name, std::string_view description) {
  const std::string spaced = to_lower(spaced_name(name));
  Parameter parameter{std::string(name), concat({spaced, description.empty() ? "" : ": ", description})};
  parameter.name_words = plain_words(spaced);
  parameter.meaning_words = plain_words(parameter.meaning);
  return parameter;
}

Parameter read_parameter(const Tool& tool, const Schema::Property& property) {
  static const Json anything = Json::object();
  const Schema& schema = tool.parameters;
  const Json* node = property.node == nullptr ? &anything : property.node;
  Schema::Nodes nodes = variants_of(schema, *node);
  const Json& description = keyword_of(nodes, "description");
  Parameter parameter = named(property.name, description.is_string() ? as_text(description) : "");
  parameter.default_value = keyword_of(nodes, "default");
  parameter.is_required = property.required;

  const Json& items = keyword_of(nodes, "items");
  parameter.is_list = (schema.types(*node) & ~kNullType) == kArrayType && items.is_object();
  if (parameter.is_list) nodes = variants_of(schema, *(node = &items));
  parameter.slot = values::slot_of(schema, property.name, *node);
  parameter.least = bound_of(nodes, "minimum");
  parameter.most = bound_of(nodes, "maximum");
  Options options = options_of(nodes);
  parameter.type = type_for(schema.types(*node) & ~kNullType, parameter.slot, options);
  if (std::ranges::contains(tool.records, parameter.name)) parameter.type = Type::record;
  if (parameter.is_list && (parameter.type == Type::number || parameter.type == Type::flag)) {
    parameter.type = Type::whole;
  }
  parameter.is_list &= parameter.type != Type::whole;
  if (parameter.type == Type::flag) {
    for (const bool side : {true, false}) options.push_back(make_option(side, spaced_name(property.name)));
  }
  parameter.options = std::make_shared<OptionIndex>(std::move(options));
  return parameter;
}

/// Keeps what tells a model the meaning and the shape of a value. A bound would tempt it to bend what was said.
Json outline(const Schema& schema, const Json& node, int depth) {
  constexpr int kDeepest = 4;
  const Schema::Nodes nodes = variants_of(schema, node);
  Object shown;
  for (const char* keyword : {"type", "format", "description", "default"}) {
    if (const Json& value = keyword_of(nodes, keyword); !value.is_null()) shown.set(keyword, value);
  }
  Json members;
  for (const Option& option : options_of(nodes)) members.push_back(option.value);
  if (!members.is_null()) shown.set("enum", std::move(members));
  if (depth == kDeepest) return shown;
  if (const Json& items = keyword_of(nodes, "items"); items.is_object()) {
    shown.set("items", outline(schema, items, depth + 1));
  }
  Object properties;
  std::vector<std::string> required;
  const std::vector<Schema::Property> declared = Schema::properties(schema.parts(node));
  for (const auto& [name, inner, is_required] : declared) {
    if (inner != nullptr) properties.set(name, outline(schema, *inner, depth + 1));
    if (is_required) required.emplace_back(name);
  }
  if (!declared.empty() || depth == 0) shown.set("properties", properties).set("required", required);
  return shown;
}

}  // namespace

std::string meaning_of(const Tool& tool) {
  return concat({to_lower(spaced_name(tool.name)), tool.description.empty() ? "" : ": ", tool.description});
}

Profile::Profile(const Tool& tool)
    : tool(tool),
      meaning(meaning_of(tool)),
      meaning_words(plain_words(meaning)),
      all_words(meaning_words),
      changes(tool.read_only.value_or(false) ? 0 : 1) {
  for (const Schema::Property& property : tool.parameters.parameters()) {
    const Words& words = parameters.emplace_back(read_parameter(tool, property)).meaning_words;
    all_words.insert(all_words.end(), words.begin(), words.end());
  }
}

Json Profile::listing() const {
  Json schema = outline(tool.parameters, tool.parameters.json(), 0);
  for (const Parameter& parameter : parameters) {
    if (parameter.type != Type::record) continue;
    // The model has not seen the ids. It can only say which words name the record.
    Json& property = schema["properties"][parameter.name];
    (parameter.is_list ? property["items"] : property)["type"] = "string";
  }
  return Object().set("name", tool.name).set("description", tool.description).set("parameters", std::move(schema));
}

void Profile::admit(const std::string& name, const Json& value) {
  if (tool.parameters.json().contains("properties") || find(name) != nullptr) return;
  Parameter& parameter = parameters.emplace_back(named(name, ""));
  parameter.type = value.is_string() ? Type::text : value.is_number() ? Type::number : Type::whole;
  if (value.is_number()) parameter.slot.kind = values::Slot::Kind::number;
  parameter.options = std::make_shared<OptionIndex>();
}

bool Profile::takes(Type type) const { return std::ranges::contains(parameters, type, &Parameter::type); }

const Parameter* Profile::find(std::string_view name) const {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

}  // namespace pipit::deciding
