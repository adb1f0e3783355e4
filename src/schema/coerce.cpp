#include <algorithm>

#include "base/text.h"
#include "schema/check.h"
#include "schema/exact_numbers.h"

namespace pipit {
namespace {

constexpr size_t kMaxChangesListed = 16;
constexpr int kMaxDepth = 200;

bool looks_structured(std::string_view text) { return text.starts_with('[') || text.starts_with('{'); }

bool spells_null(std::string_view text) {
  return text.size() == 4 && (to_lower(text) == "null" || to_lower(text) == "none");
}

/// The value that a string spells, such as 3 for "3".
std::optional<Json> spelled_value(std::string_view text, Schema::TextReader read) {
  if (looks_structured(text)) return read(text);
  if (text.size() > 64 || text.starts_with('"')) return std::nullopt;
  return parse_exactly(spells_null(text) ? "null" : to_lower(text));
}

/// Whether a value can only mean a list of one. "a, b" may be one item or two, "[1, 2" is a list cut short,
/// and "None" may be no list at all.
bool is_single_item(const Json& value) {
  if (!value.is_string()) return !value.is_null() && !value.is_array();
  const std::string_view text = trim(as_text(value));
  return !text.empty() && !text.starts_with('[') && !spells_null(text) &&
         text.find_first_of(",\n") == std::string_view::npos;
}

/// An item is never wrapped: `[1, 2]` for a list of lists may be one row or two.
bool is_item(const ValuePlace& place) { return place.parent != nullptr && place.name == nullptr; }

/// How a scalar is written. A fraction has lost its spelling: 1.10 and 1.1 are different versions.
std::optional<std::string> spelling(const Json& value) {
  if (value.is_string()) return std::string(trim(as_text(value)));
  if (value.is_number_integer() || value.is_boolean()) return dump(value);
  return std::nullopt;
}

class Coercer {
 public:
  /// With no reader, it only drops nulls.
  Coercer(const Schema& schema, const Json& value, Schema::TextReader read)
      : schema_(schema), checker_(schema, value, Checker::Rules::arguments), read_(read) {}

  std::vector<std::string> run(Json& value) {
    fit(schema_.json(), value, {});
    return std::move(changes_);
  }

 private:
  void note(const ValuePlace& place, std::string_view change) {
    if (changes_.size() < kMaxChangesListed) changes_.push_back(concat({"read ", place.text(), " as ", change}));
  }

  void fit(const Json& node, Json& value, const ValuePlace& place) {
    if (depth_ >= kMaxDepth || !checker_.spend(1) || checker_.accepts(node, value)) return;
    ++depth_;
    const Schema::Nodes parts = schema_.parts(node);
    for (const Json* part : parts) {
      if (read_ != nullptr) fit_type(*part, value, place);
      if (read_ != nullptr) fit_option(*part, value, place);
    }
    if (value.is_object()) fit_names(parts, value, place);
    for (const Json* part : parts) {
      fit_children(*part, value, place);
      for (const std::string_view keyword : {"anyOf", "oneOf"}) {
        const Json* branches = find_member(*part, keyword);
        if (branches != nullptr && !checker_.accepts(node, value)) fit_branch(*branches, value, place);
      }
    }
    --depth_;
  }

  void fit_type(const Json& node, Json& value, const ValuePlace& place) {
    const Types wanted = declared_types(node);
    if ((wanted & type_of(value)) != 0) return;
    std::optional<Json> converted;
    if (value.is_string() && checker_.spend(weight(value))) converted = spelled_value(trim(as_text(value)), read_);
    if (value.is_number_integer()) converted = Json(dump(value));
    if (converted && (wanted & type_of(*converted)) != 0) {
      value = std::move(*converted);
      note(place, describe_types(type_of(value)));
    } else if ((wanted & kArrayType) != 0 && is_single_item(value) && !is_item(place)) {
      Json list(Json::value_t::array);
      list.push_back(std::move(value));
      value = std::move(list);
      note(place, "a list of one");
    }
  }

  void fit_option(const Json& node, Json& value, const ValuePlace& place) {
    Schema::Nodes options;
    if (const Json* constant = find_member(node, "const")) options.push_back(constant);
    for (const Json& option : items_of(member(node, "enum"))) options.push_back(&option);
    const std::optional<std::string> given = options.empty() ? std::nullopt : spelling(value);
    if (!given) return;
    const std::string lower = to_lower(*given);
    Schema::Nodes matches;
    for (const Json* option : options) {
      if (same_value(*option, value)) return;
      if (to_lower(spelling(*option).value_or("\n")) == lower) matches.push_back(option);
    }
    if (matches.size() != 1) return;
    value = *matches.front();
    note(place, show(value));
  }

  /// Drops the nulls that mean "absent", and respells names.
  void fit_names(const Schema::Nodes& parts, Json& value, const ValuePlace& place) {
    const std::vector<Schema::Property> properties = Schema::properties(parts);
    if (!checker_.spend(properties.size())) return;
    Json fitted(Json::value_t::object);
    auto& kept = fitted.get_ref<Json::object_t&>();
    kept.reserve(value.size());
    for (auto& [name, child] : value.get_ref<Json::object_t&>()) {
      const Schema::Property* property = nullptr;
      for (const Schema::Property& declared : properties) property = declared.name == name ? &declared : property;
      if (property == nullptr && read_ != nullptr && !is_open_to(parts, name)) {
        property = respelt(properties, name, value);
        if (property != nullptr && find_member(fitted, property->name) != nullptr) property = nullptr;
        if (property != nullptr) note({&place, &name}, quote(property->name));
      }
      if (property != nullptr && !property->required && child.is_null() && !checker_.accepts(*property->node, child)) {
        note({&place, &name}, "absent");
        continue;
      }
      kept.emplace_back(property != nullptr ? std::string(property->name) : name, std::move(child));
    }
    value = std::move(fitted);
  }

  static bool is_open_to(const Schema::Nodes& parts, const std::string& name) {
    for (const Json* part : parts) {
      for (const Json* schema : member_schemas(*part, name)) {
        if (declared_types(*schema) != 0) return true;
      }
    }
    return false;
  }

  /// The one property, not otherwise given, that `name` is another spelling of.
  static const Schema::Property* respelt(const std::vector<Schema::Property>& properties, const std::string& name,
                                         const Json& object) {
    const Schema::Property* found = nullptr;
    for (const Schema::Property& property : properties) {
      if (!same_name(property.name, name)) continue;
      if (found != nullptr || find_member(object, property.name) != nullptr) return nullptr;
      found = &property;
    }
    return found;
  }

  void fit_children(const Json& node, Json& value, const ValuePlace& place) {
    for (size_t i = 0; i < items_of(value).size(); ++i) {
      if (const Json* schema = item_schema(node, i)) fit(*schema, value[i], {&place, nullptr, i});
    }
    if (!value.is_object()) return;
    for (auto& [name, child] : value.get_ref<Json::object_t&>()) {
      for (const Json* schema : member_schemas(node, name)) fit(*schema, child, {&place, &name});
    }
  }

  /// Fits a copy to each branch, and keeps the result if all that succeed agree.
  void fit_branch(const Json& branches, Json& value, const ValuePlace& place) {
    const std::vector<std::string> earlier = changes_;
    std::optional<Json> reading;
    std::vector<std::string> changes = earlier;
    for (const Json& branch : items_of(branches)) {
      if (!checker_.spend(weight(value))) return;
      Json attempt = value;
      fit(branch, attempt, place);
      std::vector<std::string> attempted = std::exchange(changes_, earlier);
      if (!checker_.accepts(branch, attempt)) continue;
      if (reading && !same_value(*reading, attempt)) return;
      reading = std::move(attempt);
      changes = std::move(attempted);
    }
    if (reading) value = std::move(*reading);
    changes_ = std::move(changes);
  }

  const Schema& schema_;
  Checker checker_;
  Schema::TextReader read_;
  std::vector<std::string> changes_;
  int depth_ = 0;
};

}  // namespace

std::vector<std::string> Schema::coerce(Json& value, TextReader read) const {
  return Coercer(*this, value, read).run(value);
}

void Schema::drop_nulls(Json& value) const { Coercer(*this, value, nullptr).run(value); }

}  // namespace pipit
