// Schemas as GBNF. An empty expression here means that no value fits.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.h"
#include "schema/check.h"
#include "schema/grammar.h"
#include "schema/grammar_numbers.h"

namespace pipit {
namespace {

using Nodes = Schema::Nodes;

// Past these a part of the grammar accepts any value, and checking does the rest.
constexpr int kMaxDepth = 64;
constexpr int kMaxBranches = 4096;
/// llama.cpp unrolls repetitions and refuses long ones, so larger counts of items are left to checking.
constexpr size_t kMaxCounted = 32;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

const Json* first_keyword(const Nodes& parts, std::string_view keyword) {
  for (const Json* part : parts) {
    if (const Json* value = find_member(*part, keyword)) return value;
  }
  return nullptr;
}

double greatest(const Nodes& parts, std::string_view keyword, double fallback) {
  for (const Json* part : parts) fallback = std::max(fallback, number_of(*part, keyword, fallback));
  return fallback;
}

double smallest(const Nodes& parts, std::string_view keyword) {
  double found = kInfinity;
  for (const Json* part : parts) found = std::min(found, number_of(*part, keyword, found));
  return found;
}

std::string any_of(std::vector<std::string> options) {
  std::erase(options, "");
  return options.empty() ? "" : options.size() == 1 ? options.front() : Grammar::choice(options);
}

/// JSON in the grammar's layout.
std::string spaced(const Json& value) {
  if (!value.is_structured()) return dump(value);
  std::vector<std::string> parts;
  for (const Json& item : items_of(value)) parts.push_back(spaced(item));
  for (const auto& [name, item] : members_of(value)) parts.push_back(concat({dump(name), ": ", spaced(item)}));
  return concat({value.is_array() ? "[" : "{", join(parts, ", "), value.is_array() ? "]" : "}"});
}

std::string comma_separated(const std::string& item) { return concat({item, R"( (", " )", item, ")*"}); }

}  // namespace

class ValueGrammar {
 public:
  ValueGrammar(Grammar& grammar, const Schema& schema) : grammar_(grammar), schema_(schema) {}

  /// A rule for the node. Each is made once, which also ends recursion.
  std::string value(const Json& node) {
    const auto [entry, is_new] = rules_.try_emplace(&node);
    Rule& rule = entry->second;
    if (!is_new && !rule.finished && rule.name.empty()) rule.name = grammar_.new_name();
    if (!is_new) return rule.name;

    const std::string expression = ++depth_ > kMaxDepth ? any_value() : shape(schema_.parts(node), {}, nullptr);
    --depth_;
    if (!rule.name.empty()) {
      grammar_.define(rule.name, expression.empty() ? any_value() : expression);
    } else if (!expression.empty()) {
      const bool is_name = expression.find_first_not_of("r0123456789") == std::string::npos;
      rule.name = is_name ? expression : grammar_.rule(expression);
    }
    rule.finished = true;
    return rule.name;
  }

  /// What fits all of `parts`, whose unions in `decided` have had a branch chosen. `root` asks for an object only.
  std::string shape(const Nodes& parts, const Nodes& decided, const Grammar::Members* root) {
    const Json* branches = branch_count_ < kMaxBranches ? undecided_union(parts, decided) : nullptr;
    std::vector<std::string> options;
    if (branches == nullptr) options.push_back(plain(parts, root));
    if (branches != nullptr) options = each_branch(*branches, parts, decided, root);
    if (root == nullptr && decided.empty() && flag_of(*parts.front(), "nullable")) options.emplace_back(R"("null")");
    return any_of(options);
  }

  std::string any_value() {
    std::string& name = grammar_.any_value_;
    if (!name.empty()) return name;
    name = grammar_.new_name();
    const std::string string = grammar_.any_string();
    const std::string members = comma_separated(concat({string, R"( ": " )", name}));
    grammar_.define(name, concat({string, " | ", number({}), R"( | "true" | "false" | "null" | "[" ()",
                                  comma_separated(name), R"()? "]" | "{" ()", members, R"()? "}")"}));
    return name;
  }

  std::string object(const Nodes& parts, const Grammar::Members* root) {
    std::vector<std::string> required;
    std::vector<std::string> optional;
    if (root != nullptr && !root->leading.empty()) required.push_back(root->leading);
    const std::vector<Schema::Property> properties = Schema::properties(parts);
    for (const Schema::Property& property : properties) {
      const std::string name(property.name);
      const std::string given = root != nullptr && root->values.contains(name) ? root->values.at(name) : "";
      const std::string fitting = given.empty() ? value(*property.node) : grammar_.rule(given);
      if (fitting.empty() && !property.required) continue;
      const std::string key = Grammar::literal(dump(name) + ": ");
      (property.required ? required : optional).push_back(concat({key, " ", fitting.empty() ? any_value() : fitting}));
    }
    const std::string rest = properties.empty() ? free_members(parts, root != nullptr) : some_of(optional);
    const std::string_view comma = required.empty() ? "" : R"(", " )";
    const std::string ending = rest.empty() ? "" : concat({" (", comma, rest, ")?"});
    return concat({R"("{" )", join(required, R"( ", " )"), ending, R"( "}")"});
  }

 private:
  struct Rule {
    std::string name;
    bool finished = false;
  };

  static const Json* undecided_union(const Nodes& parts, const Nodes& decided) {
    if (decided.size() >= kMaxDepth) return nullptr;
    for (const Json* part : parts) {
      for (const std::string_view keyword : {"anyOf", "oneOf"}) {
        const Json* branches = find_member(*part, keyword);
        if (branches != nullptr && !std::ranges::contains(decided, branches)) return branches;
      }
    }
    return nullptr;
  }

  std::vector<std::string> each_branch(const Json& branches, const Nodes& parts, Nodes decided,
                                       const Grammar::Members* root) {
    decided.push_back(&branches);
    std::vector<std::string> options;
    for (const Json& branch : items_of(branches)) {
      ++branch_count_;
      Nodes with_branch = parts;
      for (const Json* part : schema_.parts(branch)) with_branch.push_back(part);
      options.push_back(shape(with_branch, decided, root));
    }
    return options;
  }

  std::string plain(const Nodes& parts, const Grammar::Members* root) {
    Types types = kAnyType;
    for (const Json* part : parts) types &= declared_types(*part);
    if (root != nullptr) return (types & kObjectType) != 0 ? object(parts, root) : "";
    if (first_keyword(parts, "const") != nullptr || first_keyword(parts, "enum") != nullptr) return listed(parts);
    if (types == kAnyType && first_keyword(parts, "properties") != nullptr) types = kObjectType;
    if (types == kAnyType && first_keyword(parts, "items") != nullptr) types = kArrayType;
    if (types == kAnyType) return any_value();

    std::vector<std::string> options;
    if ((types & kStringType) != 0) options.push_back(grammar_.any_string());
    if ((types & kNumberType) != 0) options.push_back((types & kFractionType) != 0 ? number(parts) : integer(parts));
    if ((types & kBooleanType) != 0) options.emplace_back(R"(("true" | "false"))");
    if ((types & kNullType) != 0) options.emplace_back(R"("null")");
    if ((types & kArrayType) != 0) options.push_back(array(parts));
    if ((types & kObjectType) != 0) options.push_back(object(parts, nullptr));
    return any_of(options);
  }

  std::string listed(const Nodes& parts) {
    Nodes values;
    if (const Json* constant = first_keyword(parts, "const")) {
      values.push_back(constant);
    } else {
      for (const Json& value : items_of(*first_keyword(parts, "enum"))) values.push_back(&value);
    }
    std::vector<std::string> options;
    for (const Json* value : values) {
      Checker checker(schema_, *value, Checker::Rules::standard);
      const auto accepts = [&](const Json* part) { return checker.accepts(*part, *value); };
      if (std::ranges::all_of(parts, accepts)) options.push_back(Grammar::literal(spaced(*value)));
    }
    return any_of(options);
  }

  static std::string integer(const Nodes& parts) {
    double least = std::floor(greatest(parts, "exclusiveMinimum", -kInfinity)) + 1;
    double most = std::ceil(smallest(parts, "exclusiveMaximum")) - 1;
    least = std::max(least, std::ceil(greatest(parts, "minimum", -kInfinity)));
    most = std::min(most, std::floor(smallest(parts, "maximum")));
    return integer_expression(least, most);
  }

  std::string number(const Nodes& parts) {
    const bool is_signed = greatest(parts, "minimum", greatest(parts, "exclusiveMinimum", -1)) < 0;
    return grammar_.rule(concat(
        {is_signed ? R"("-"? )" : "", R"(("0" | [1-9] [0-9]{0,14}) ("." [0-9]{1,17})? ([eE] [-+]? [0-9]{1,2})?)"}));
  }

  std::string item(const Nodes& parts, size_t index) {
    for (const Json* part : parts) {
      if (const Json* schema = item_schema(*part, index)) return value(*schema);
    }
    return any_value();
  }

  std::string array(const Nodes& parts) {
    size_t tuple = 0;
    for (const Json* part : parts) {
      tuple = std::max({tuple, items_of(member(*part, "prefixItems")).size(), items_of(member(*part, "items")).size()});
    }
    const double fewest = greatest(parts, "minItems", 0);
    const double most = smallest(parts, "maxItems");
    const bool is_bounded = most <= static_cast<double>(std::max(tuple, kMaxCounted));
    const auto needed = static_cast<size_t>(std::min<double>(fewest, kMaxCounted));
    const size_t counted = is_bounded ? static_cast<size_t>(most) : std::max({tuple, needed, size_t{1}});

    // From the last item back, each with what may follow it.
    const std::string further = is_bounded ? "" : item(parts, counted);
    std::string rest = further.empty() ? "" : concat({R"((", " )", further, ")*"});
    for (size_t index = counted; index-- > 0;) {
      const std::string current = item(parts, index);
      const std::string from_here = concat({index > 0 ? R"(", " )" : "", current, " ", rest});
      rest = current.empty() ? "" : concat({grammar_.rule(from_here), index < needed ? "" : "?"});
    }
    return concat({R"("[" )", rest, R"( "]")"});
  }

  /// One or more of the members, in order. Its size is linear in their number.
  std::string some_of(const std::vector<std::string>& members) {
    std::string rest;
    for (auto member = members.rbegin(); member != members.rend(); ++member) {
      rest = grammar_.rule(rest.empty() ? *member : concat({*member, R"( (", " )", rest, ")? | ", rest}));
    }
    return rest;
  }

  /// The members of an object that declares none.
  std::string free_members(const Nodes& parts, bool is_root) {
    std::vector<std::string> values;
    for (const Json* part : parts) {
      for (const auto& entry : members_of(member(*part, "patternProperties"))) values.push_back(value(entry.second));
    }
    if (const Json* other = first_keyword(parts, "additionalProperties")) values.push_back(value(*other));
    const bool takes_none = is_root && first_keyword(parts, "properties") != nullptr;
    if (values.empty() && !takes_none) values.push_back(any_value());
    const std::string fitting = any_of(values);
    if (fitting.empty()) return "";
    const Json* names = first_keyword(parts, "propertyNames");
    const bool is_listed = names != nullptr && schema_.types(*names) == kStringType;
    const std::string name = is_listed ? value(*names) : grammar_.any_string();
    return name.empty() ? "" : comma_separated(concat({name, R"( ": " )", fitting}));
  }

  Grammar& grammar_;
  const Schema& schema_;
  std::map<const Json*, Rule> rules_;
  int depth_ = 0;
  int branch_count_ = 0;
};

std::string Grammar::value(const Schema& schema, const Json& node) {
  ValueGrammar values(*this, schema);
  const std::string expression = values.value(node);
  return expression.empty() ? values.any_value() : expression;
}

std::string Grammar::object(const Schema& schema, const Members& members) {
  ValueGrammar values(*this, schema);
  const Nodes parts = schema.parts(schema.json());
  const std::string expression = values.shape(parts, {}, &members);
  return expression.empty() ? values.object(parts, &members) : expression;
}

}  // namespace pipit
