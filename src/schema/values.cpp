#include "schema/values.h"

#include <array>
#include <cmath>
#include <set>

#include "base/text.h"

namespace pipit {
namespace {

struct TypeName {
  Types types;
  std::string_view name;
  std::string_view phrase;
};

constexpr std::array<TypeName, 7> kTypeNames{{
    {kStringType, "string", "a string"},
    {kNumberType, "number", "a number"},
    {kIntegerType, "integer", "an integer"},
    {kBooleanType, "boolean", "true or false"},
    {kArrayType, "array", "a list"},
    {kObjectType, "object", "an object"},
    {kNullType, "null", "null"},
}};

constexpr size_t kShownBytes = 60;
constexpr size_t kListedParts = 20;

bool is_name_separator(char c) { return c == '_' || c == '-' || c == ' '; }

}  // namespace

Types type_of(const Json& value) {
  if (value.is_string()) return kStringType;
  if (value.is_number()) return std::trunc(value.get<double>()) == value.get<double>() ? kIntegerType : kFractionType;
  if (value.is_boolean()) return kBooleanType;
  if (value.is_array()) return kArrayType;
  return value.is_object() ? kObjectType : kNullType;
}

Types type_named(const Json& name) {
  if (!name.is_string()) return 0;
  for (const TypeName& type : kTypeNames) {
    if (type.name == as_text(name)) return type.types;
  }
  return 0;
}

Types declared_types(const Json& node) {
  if (node.is_boolean()) return node.get<bool>() ? kAnyType : 0;
  const Json& type = member(node, "type");
  if (type.is_null()) return kAnyType;
  Types types = type_named(type) | (flag_of(node, "nullable") ? kNullType : 0);
  for (const Json& name : items_of(type)) types |= type_named(name);
  return types;
}

std::string describe_types(Types types) {
  if ((types & kFractionType) != 0) types |= kNumberType;
  std::vector<std::string> phrases;
  for (const TypeName& type : kTypeNames) {
    if ((types & type.types) != type.types) continue;
    phrases.emplace_back(type.phrase);
    types &= ~type.types;
  }
  return join(phrases, " or ");
}

const Json::object_t& members_of(const Json& value) {
  static const Json::object_t none;
  return value.is_object() ? value.get_ref<const Json::object_t&>() : none;
}

const Json* find_member(const Json& object, std::string_view key) {
  for (const auto& [name, value] : members_of(object)) {
    if (name == key) return &value;
  }
  return nullptr;
}

bool lists_text(const Json& list, std::string_view text) {
  for (const Json& item : items_of(list)) {
    if (item.is_string() && as_text(item) == text) return true;
  }
  return false;
}

std::string canonical(const Json& value) {
  if (value.is_number_float() && type_of(value) == kIntegerType && std::abs(value.get<double>()) < 0x1p63) {
    return std::to_string(static_cast<long long>(value.get<double>()));
  }
  if (!value.is_structured()) return dump(value);
  std::string text = value.is_array() ? "[" : "{";
  for (const Json& item : items_of(value)) text.append(canonical(item)).push_back(',');
  std::set<std::string> members;
  for (const auto& [name, item] : members_of(value)) members.insert(dump(name) + canonical(item));
  for (const std::string& entry : members) text.append(entry).push_back(',');
  return text + "]";
}

bool same_value(const Json& a, const Json& b) {
  if (type_of(a) != type_of(b) || a.size() != b.size()) return false;
  if (a.is_string()) return as_text(a) == as_text(b);
  if (a.is_number() && a.get<double>() != b.get<double>()) return false;
  return canonical(a) == canonical(b);
}

size_t weight(const Json& value) {
  constexpr size_t kBytesPerUnit = 64;
  size_t total = 1 + (value.is_string() ? as_text(value).size() / kBytesPerUnit : 0);
  for (const Json& item : items_of(value)) total += weight(item);
  for (const auto& entry : members_of(value)) total += weight(entry.second);
  return total;
}

std::string show(const Json& value) {
  return value.is_string() ? quote(as_text(value)) : abbreviate(dump(value), kShownBytes);
}

std::string quote(std::string_view name) { return dump(abbreviate(name, 2 * kShownBytes)); }

bool same_name(std::string_view a, std::string_view b) {
  // A leading separator carries meaning: "-date" sorts the other way from "date".
  for (size_t i = 0, j = 0;; ++i, ++j) {
    while (i > 0 && i < a.size() && is_name_separator(a[i])) ++i;
    while (j > 0 && j < b.size() && is_name_separator(b[j])) ++j;
    if (i == a.size() || j == b.size()) return i == a.size() && j == b.size();
    if (to_lower(a[i]) != to_lower(b[j])) return false;
  }
}

std::string list_some(std::vector<std::string> parts) {
  if (parts.size() <= kListedParts) return join(parts, ", ");
  const size_t more = parts.size() - kListedParts;
  parts.resize(kListedParts);
  return concat({join(parts, ", "), " and ", std::to_string(more), " more"});
}

}  // namespace pipit
