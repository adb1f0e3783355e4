#include "remote/schema_dialect.h"

#include <algorithm>

#include "base/text.h"
#include "schema/values.h"

namespace pipit::remote {
namespace {

constexpr std::string_view kWrapper = "reply";
/// A bound becomes that many grammar rules, and servers refuse a few thousand.
constexpr int kMaxRepetition = 256;
/// Ends a cycle of references that never reaches a value.
constexpr int kMaxReferences = 16;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, word);
}

bool has(const Json& node, std::string_view keyword) { return find_member(node, keyword) != nullptr; }

bool has_type(const Json& node, Types type) { return has(node, "type") && (declared_types(node) & type) != 0; }

bool is_required(const Json& node, std::string_view name) { return lists_text(member(node, "required"), name); }

Json nullable(Json schema) {
  Json branches;
  branches.push_back(std::move(schema));
  branches.push_back(Object().set("type", "null"));
  return Object().set("anyOf", std::move(branches));
}

/// Copies the keywords that servers agree on.
class Translator {
 public:
  explicit Translator(bool strict) : strict_(strict) {}

  /// False once the schema has allowed something that strict mode cannot: any value, or keys that it does not name.
  bool fits_strict_mode() const { return fits_; }

  Json translate(const Json& node) {
    Json result = Json::object();
    for (const auto& [keyword, value] : members_of(node)) {
      if (is_one_of(keyword, {"properties", "$defs", "definitions"})) {
        result[keyword] = translate_members(value);
      } else if (is_one_of(keyword, {"anyOf", "oneOf"}) && !has(node, "properties")) {
        for (const Json& branch : value) result["anyOf"].push_back(translate(branch));
      } else if (keyword == "items" && value.is_object() && !has(node, "prefixItems")) {
        result[keyword] = translate(value);
      } else if (keyword == "const") {
        result["enum"] = Json::array_t(1, value);
      } else if (keeps(keyword, value)) {
        result[keyword] = value;
      }
    }
    if (has(node, "properties") || has_type(node, kObjectType)) close_object(node, result);
    if (strict_) fit_strict_mode(result);
    if (flag_of(node, "nullable")) return nullable(std::move(result));
    return result;
  }

 private:
  bool keeps(std::string_view keyword, const Json& value) const {
    if (is_one_of(keyword, {"type", "enum", "$ref", "required"})) return true;
    if (strict_) return keyword == "description";
    if (is_one_of(keyword, {"minimum", "maximum"})) return value.is_number_integer();
    return is_one_of(keyword, {"minLength", "maxLength", "minItems", "maxItems"}) && value.is_number_integer() &&
           value.get<double>() <= kMaxRepetition;
  }

  Json translate_members(const Json& schemas) {
    Json result = Json::object();
    for (const auto& [name, schema] : members_of(schemas)) result[name] = translate(schema);
    return result;
  }

  /// Says outright whether other keys are allowed, since servers differ in what they assume.
  void close_object(const Json& node, Json& result) {
    const Json& others = member(node, "additionalProperties");
    const bool unstated_is_open = others.is_null() && member(node, "properties").empty();
    const bool open = unstated_is_open || others.is_object() || flag_of(node, "additionalProperties") ||
                      has(node, "patternProperties") || has(node, "allOf") || has(node, "anyOf") || has(node, "oneOf");
    fits_ = fits_ && !open;
    if (!has(result, "type")) result["type"] = "object";
    if (!has(result, "properties")) result["properties"] = Json::object();
    result["additionalProperties"] = open;
  }

  void fit_strict_mode(Json& result) {
    if (has(result, "$ref")) result.erase("description");
    if (has(result, "properties")) require_every_property(result);
    const Json& values = member(result, "enum");
    if (!has(result, "type") && !values.empty() && std::ranges::all_of(values, &Json::is_string)) {
      result["type"] = "string";
    }
    const bool typed = has(result, "type") || has(result, "anyOf") || has(result, "$ref");
    fits_ = fits_ && typed && (!has_type(result, kArrayType) || has(result, "items"));
  }

  static void require_every_property(Json& object) {
    std::vector<std::string> names;
    for (auto& [name, schema] : object["properties"].get_ref<Json::object_t&>()) {
      if (!is_required(object, name)) schema = nullable(std::move(schema));
      names.push_back(name);
    }
    object["required"] = text_array(names);
  }

  bool strict_;
  bool fits_ = true;
};

const Json& referenced(const Json& root, std::string_view reference) {
  const Json* node = &root;
  for (const std::string_view key : split(reference, '/')) {
    if (key != "#") node = &member(*node, replace_all(replace_all(key, "~1", "/"), "~0", "~"));
  }
  return *node;
}

bool describes_object(const Json& node, const Json& object) {
  const Json& properties = member(node, "properties");
  return properties.is_object() && std::ranges::all_of(members_of(object), [&](const auto& entry) {
           const Json& property = member(properties, entry.first);
           if (property.is_null())
             return has(node, "additionalProperties") && flag_of(node, "additionalProperties", true);
           return entry.second.is_null() || !has(property, "const") ||
                  same_value(member(property, "const"), entry.second);
         });
}

/// The schema, among those that `node` refers to or offers, that describes this object or array.
const Json* branch_for(const Json& value, const Json& node, const Json& root, int references = 0) {
  if (value.is_array() ? has(node, "items") : describes_object(node, value)) return &node;
  if (has(node, "$ref") && references < kMaxReferences) {
    return branch_for(value, referenced(root, text_of(node, "$ref")), root, references + 1);
  }
  for (const Json& branch : member(node, has(node, "oneOf") ? "oneOf" : "anyOf")) {
    if (const Json* found = branch_for(value, branch, root, references)) return found;
  }
  return nullptr;
}

Json without_added_nulls(const Json& value, const Json& node, const Json& root) {
  const Json* branch = value.is_structured() ? branch_for(value, node, root) : nullptr;
  if (branch == nullptr) return value;
  Json result(value.type());
  if (value.is_array()) {
    for (const Json& item : value) result.push_back(without_added_nulls(item, member(*branch, "items"), root));
  }
  for (const auto& [name, item] : members_of(value)) {
    const Json& property = member(member(*branch, "properties"), name);
    const bool stands_for_absent = item.is_null() && !property.is_null() && !is_required(*branch, name);
    if (!stands_for_absent) result[name] = without_added_nulls(item, property, root);
  }
  return result;
}

}  // namespace

Json grammar_schema(const Json& schema) { return Translator(false).translate(schema); }

Json strict_format(const Json& schema) {
  Translator translator(true);
  Json reply = translator.translate(schema);
  Object root;
  // References start at the root, so definitions move up with it.
  for (const char* keyword : {"$defs", "definitions"}) {
    if (has(reply, keyword)) root.set(keyword, std::move(reply[keyword]));
    reply.erase(keyword);
  }
  root.set("type", "object")
      .set("properties", Object().set(kWrapper, std::move(reply)))
      .set("required", std::vector{std::string(kWrapper)})
      .set("additionalProperties", false);
  return Object().set("name", kWrapper).set("strict", translator.fits_strict_mode()).set("schema", root);
}

std::string undo_strict_format(const std::string& reply, const Json& schema) {
  const std::optional<Json> value = parse_json(reply);
  if (!value) return reply;
  const bool wrapped = value->size() == 1 && has(*value, kWrapper);
  return dump(without_added_nulls(wrapped ? member(*value, kWrapper) : *value, schema, schema));
}

}  // namespace pipit::remote
