// The keywords for each type of value. check.cpp has how schemas combine.
#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "base/text.h"
#include "schema/check.h"
#include "schema/pattern.h"

namespace pipit {
namespace {

bool is_multiple(double value, double step) {
  if (std::trunc(step) == step) return std::fmod(value, step) == 0;
  // Decimal steps such as 0.01 are inexact in binary.
  const double quotient = value / step;
  return std::abs(quotient - std::round(quotient)) <= 4 * std::numeric_limits<double>::epsilon() * std::abs(quotient);
}

bool has_duplicates(const Json& array) {
  std::set<std::string> distinct;
  for (const Json& item : items_of(array)) distinct.insert(canonical(item));
  return distinct.size() < array.size();
}

bool is_false(const Json& node) { return node.is_boolean() && !node.get<bool>(); }

}  // namespace

const Json* item_schema(const Json& node, size_t index) {
  const Json* items = find_member(node, "items");
  const bool is_draft7_tuple = items != nullptr && items->is_array();
  const Json::array_t& first = items_of(is_draft7_tuple ? *items : member(node, "prefixItems"));
  if (index < first.size()) return &first[index];
  return is_draft7_tuple ? find_member(node, "additionalItems") : items;
}

Schema::Nodes member_schemas(const Json& node, const std::string& name) {
  Schema::Nodes found;
  if (const Json* declared = find_member(member(node, "properties"), name)) found.push_back(declared);
  for (const auto& [pattern, schema] : members_of(member(node, "patternProperties"))) {
    // A name that is too much work to match is refused.
    static const Json nothing(false);
    const std::optional<bool> matches = match_pattern(pattern, name);
    if (matches != false) found.push_back(matches ? &schema : &nothing);
  }
  const Json* other = found.empty() ? find_member(node, "additionalProperties") : nullptr;
  if (other != nullptr) found.push_back(other);
  return found;
}

bool Checker::check_keywords(const Visit& visit) {
  const Types types = declared_types(visit.node);
  if ((types & type_of(visit.value)) == 0) {
    return wants_faults() && fault(visit.place, {"must be ", describe_types(types), ", not ", show(visit.value)});
  }
  if (!check_listed(visit)) return false;
  if (visit.value.is_number()) return check_number(visit);
  if (visit.value.is_string()) return check_string(visit);
  if (visit.value.is_array()) return check_array(visit);
  return !visit.value.is_object() || check_object(visit);
}

bool Checker::check_listed(const Visit& visit) {
  const Json* constant = find_member(visit.node, "const");
  if (constant != nullptr && !same_value(*constant, visit.value)) {
    return wants_faults() && fault(visit.place, {"must be ", show(*constant), ", not ", show(visit.value)});
  }
  const Json* listed = find_member(visit.node, "enum");
  if (listed == nullptr) return true;
  for (const Json& option : items_of(*listed)) {
    if (same_value(option, visit.value)) return true;
  }
  if (!wants_faults()) return false;
  std::vector<std::string> options;
  for (const Json& option : items_of(*listed)) options.push_back(show(option));
  return fault(visit.place, {"must be one of ", list_some(options), ", not ", show(visit.value)});
}

bool Checker::check_number(const Visit& visit) {
  const auto value = visit.value.get<double>();
  for (const auto& [keyword, operand] : members_of(visit.node)) {
    if (!operand.is_number()) continue;
    const std::string_view name = keyword;
    const auto bound = operand.get<double>();
    const bool is_floor = name == "exclusiveMinimum" || (name == "minimum" && flag_of(visit.node, "exclusiveMinimum"));
    const bool is_roof = name == "exclusiveMaximum" || (name == "maximum" && flag_of(visit.node, "exclusiveMaximum"));
    std::string_view broken;
    if (name == "minimum" && value < bound) broken = "at least ";
    if (name == "maximum" && value > bound) broken = "at most ";
    if (is_floor && value <= bound) broken = "more than ";
    if (is_roof && value >= bound) broken = "less than ";
    if (name == "multipleOf" && !is_multiple(value, bound)) broken = "a multiple of ";
    if (!broken.empty()) return fault(visit.place, {"must be ", broken, show(operand), ", not ", show(visit.value)});
  }
  return true;
}

/// `keyword` is what follows "min" and "max".
bool Checker::check_size(const Visit& visit, size_t size, std::string_view keyword, std::string_view unit) {
  for (const auto& [name, bound] : members_of(visit.node)) {
    const bool is_least = name.starts_with("min");
    if ((!is_least && !name.starts_with("max")) || std::string_view(name).substr(3) != keyword) continue;
    const double excess = static_cast<double>(size) - bound.get<double>();
    if (is_least ? excess >= 0 : excess <= 0) continue;
    const std::string_view side = is_least ? "must have at least " : "must have at most ";
    return fault(visit.place, {side, show(bound), " ", unit, ", not ", std::to_string(size)});
  }
  return true;
}

bool Checker::check_string(const Visit& visit) {
  const std::string& text = as_text(visit.value);
  const Json* pattern = find_member(visit.node, "pattern");
  const bool has_length = find_member(visit.node, "minLength") != nullptr || find_member(visit.node, "maxLength");
  if (!has_length && pattern == nullptr) return true;
  if (!spend(weight(visit.value))) return false;
  const size_t characters = text.size() - std::ranges::count_if(text, is_continuation_byte);
  if (!check_size(visit, characters, "Length", "characters")) return false;
  if (pattern == nullptr) return true;
  constexpr size_t kStepsPerWork = 256;
  size_t steps = 0;
  const std::optional<bool> matches = match_pattern(as_text(*pattern), text, steps);
  if (!spend(matches ? steps / kStepsPerWork : budget_)) return false;
  if (matches == true) return true;
  // Patterns for formats run to hundreds of characters, and the format's name tells a model more.
  const std::string& format = text_of(visit.node, "format");
  const std::string wanted =
      format.empty() ? "match the pattern " + show(*pattern) : "have the format " + quote(format);
  return fault(visit.place, {"must ", wanted, ", which ", show(visit.value), " does not"});
}

bool Checker::check_array(const Visit& visit) {
  const Json::array_t& items = items_of(visit.value);
  bool valid = check_size(visit, items.size(), "Items", "items");
  for (size_t i = 0; i < items.size() && (valid || wants_faults()); ++i) {
    const Json* schema = item_schema(visit.node, i);
    if (schema == nullptr) break;
    visit.seen.children[i] = 1;
    valid = check_value(*schema, items[i], {&visit.place, nullptr, i}) && valid;
  }
  if (flag_of(visit.node, "uniqueItems") && spend(weight(visit.value)) && has_duplicates(visit.value)) {
    valid = fault(visit.place, {"must not repeat an item"});
  }
  return check_contains(visit) && valid;
}

bool Checker::check_contains(const Visit& visit) {
  const Json* wanted = find_member(visit.node, "contains");
  if (wanted == nullptr) return true;
  const Rules rules = std::exchange(rules_, Rules::standard);
  size_t matches = 0;
  for (size_t i = 0; i < visit.value.size(); ++i) {
    if (!accepts(*wanted, items_of(visit.value)[i])) continue;
    visit.seen.children[i] = 1;
    ++matches;
  }
  rules_ = rules;
  if (matches == 0 && find_member(visit.node, "minContains") == nullptr) {
    return fault(visit.place, {"must have an item that matches ", show(*wanted)});
  }
  return check_size(visit, matches, "Contains", "items that match " + show(*wanted));
}

bool Checker::check_object(const Visit& visit) {
  const Json& required = member(visit.node, "required");
  const Json* properties = find_member(visit.node, "properties");
  const Json* name_schema = find_member(visit.node, "propertyNames");
  const bool for_arguments = rules_ == Rules::arguments;
  // Below the root, generators write an empty list for an object of any shape.
  visit.seen.lists_properties =
      for_arguments && properties != nullptr && (!properties->empty() || visit.place.parent == nullptr);

  bool valid = check_required(visit, required);
  valid = check_size(visit, visit.value.size(), "Properties", "properties") && valid;
  size_t index = 0;
  for (const auto& [name, value] : members_of(visit.value)) {
    if (!valid && !wants_faults()) return false;
    const ValuePlace place{&visit.place, &name};
    const Schema::Nodes schemas = member_schemas(visit.node, name);
    visit.seen.children[index++] = !schemas.empty() || (for_arguments && lists_text(required, name)) ? 1 : 0;
    for (const Json* schema : schemas) {
      valid = (is_false(*schema) ? refuse_member(visit, name) : check_value(*schema, value, place)) && valid;
    }
    if (name_schema != nullptr && !accepts(*name_schema, name)) {
      valid = fault(place, {"is not allowed as a name, which must match ", show(*name_schema)});
    }
  }
  return check_dependencies(visit) && valid;
}

bool Checker::check_required(const Visit& visit, const Json& names) {
  bool valid = true;
  for (const Json& name : items_of(names)) {
    if (find_member(visit.value, as_text(name)) == nullptr)
      valid = fault({&visit.place, &as_text(name)}, {"is missing"});
  }
  return valid;
}

bool Checker::check_dependencies(const Visit& visit) {
  bool valid = true;
  for (const std::string_view keyword : {"dependentRequired", "dependentSchemas", "dependencies"}) {
    for (const auto& [name, needs] : members_of(member(visit.node, keyword))) {
      if (find_member(visit.value, name) == nullptr) continue;
      valid = (needs.is_array() ? check_required(visit, needs) : check_node(needs, visit)) && valid;
    }
  }
  return valid;
}

}  // namespace pipit
