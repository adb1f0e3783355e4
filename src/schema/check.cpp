// How schemas combine. check_keywords.cpp has the keywords for each type of value.
#include "schema/check.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "schema/exact_numbers.h"

namespace pipit {
namespace {

constexpr size_t kMaxFaults = 4;
constexpr size_t kBaseBudget = 100'000;
constexpr size_t kBudgetPerWeight = 200;
constexpr int kMaxDepth = 400;

/// Whether a member that the branch fixes, such as `kind`, says that the value is meant for another branch.
bool is_for_another_branch(const Schema& schema, const Json& branch, const Json& value) {
  return std::ranges::any_of(Schema::properties(schema.parts(branch)), [&](const Schema::Property& property) {
    const Json* fixed = find_member(*property.node, "const");
    const Json* given = find_member(value, property.name);
    return fixed != nullptr && given != nullptr && !same_value(*fixed, *given);
  });
}

std::string describe_branch(const Schema& schema, const Json& branch) {
  if (const Json* constant = find_member(branch, "const")) return show(*constant);
  std::vector<std::string> needed;
  for (const Schema::Property& property : Schema::properties(schema.parts(branch))) {
    const Json* fixed = find_member(*property.node, "const");
    if (property.required) needed.push_back(quote(property.name) + (fixed != nullptr ? ": " + show(*fixed) : ""));
  }
  if (!needed.empty()) return concat({"{", list_some(needed), "}"});
  return show(branch);
}

}  // namespace

std::string ValuePlace::text() const {
  if (parent == nullptr) return "The arguments";
  std::string path;
  for (const ValuePlace* step = this; step->parent != nullptr; step = step->parent) {
    const std::string_view dot = step->parent->parent == nullptr ? "" : ".";
    path = step->name != nullptr ? concat({dot, *step->name, path})
                                 : concat({"[", std::to_string(step->index), "]", path});
  }
  return quote(path);
}

void Checker::Seen::add(const Seen& other) {
  for (size_t i = 0; i < children.size(); ++i) children[i] = std::max(children[i], other.children[i]);
  lists_properties = lists_properties || other.lists_properties;
}

Checker::Checker(const Schema& schema, const Json& value, Rules rules)
    : schema_(schema), rules_(rules), budget_(kBaseBudget + kBudgetPerWeight * weight(value)) {}

std::vector<std::string> Checker::faults(const Json& value) {
  check_value(schema_.json(), value, {});
  if (budget_ == 0) return {"The arguments are too complex to check against this schema. Send simpler ones."};
  return std::move(faults_);
}

bool Checker::accepts(const Json& node, const Json& value) {
  const bool was_quiet = std::exchange(quiet_, true);
  // Not at the root, where an empty list of properties means that there are none.
  const ValuePlace root;
  const bool valid = check_value(node, value, &node == &schema_.json() ? root : ValuePlace{&root});
  quiet_ = was_quiet;
  return valid && budget_ > 0;
}

bool Checker::spend(size_t work) {
  budget_ -= std::min(budget_, work);
  return budget_ > 0;
}

bool Checker::wants_faults() const { return !quiet_ && faults_.size() < kMaxFaults; }

bool Checker::fault(const ValuePlace& place, std::initializer_list<std::string_view> words) {
  if (!wants_faults()) return false;
  std::string sentence = concat({place.text(), " ", concat(words), "."});
  if (!std::ranges::contains(faults_, sentence)) faults_.push_back(std::move(sentence));
  return false;
}

bool Checker::check_value(const Json& node, const Json& value, const ValuePlace& place) {
  Seen seen{std::vector<char>(value.is_structured() ? value.size() : 0)};
  const Visit visit{node, value, place, seen};
  const bool valid = check_node(node, visit);
  if (rules_ == Rules::standard) return valid;
  if (valid && is_beyond_javascript(value)) return fault(place, {"has too many digits to be passed on exactly"});
  return check_declared(visit) && valid;
}

bool Checker::check_node(const Json& node, const Visit& outer) {
  if (depth_ >= kMaxDepth) budget_ = 0;
  if (!spend(1 + outer.seen.children.size())) return false;
  if (node.is_boolean()) return node.get<bool>() || fault(outer.place, {"is not allowed"});
  if (outer.value.is_null() && flag_of(node, "nullable")) return true;

  Seen seen{std::vector<char>(outer.seen.children.size())};
  const Visit visit{node, outer.value, outer.place, seen};
  ++depth_;
  bool valid = check_keywords(visit);
  if (valid || wants_faults()) valid = check_applicators(visit) && valid;
  valid = valid && check_unevaluated(visit);
  --depth_;
  outer.seen.add(seen);
  return valid;
}

/// Tries a schema that may fail. What it looked at counts only if it passes.
bool Checker::passes(const Json& node, const Visit& outer) {
  Seen seen{std::vector<char>(outer.seen.children.size())};
  const bool was_quiet = std::exchange(quiet_, true);
  const bool valid = check_node(node, {node, outer.value, outer.place, seen});
  quiet_ = was_quiet;
  if (valid) outer.seen.add(seen);
  return valid;
}

/// Tries a condition. It tests a value without describing it, so the rules for arguments do not apply.
bool Checker::holds(const Json& node, const Visit& outer) {
  const Rules rules = std::exchange(rules_, Rules::standard);
  const bool valid = passes(node, outer);
  rules_ = rules;
  return valid;
}

bool Checker::check_applicators(const Visit& visit) {
  bool valid = true;
  for (const auto& [keyword, operand] : members_of(visit.node)) {
    const std::string_view name = keyword;
    if (name == "$ref") {
      valid = check_node(*schema_.target(visit.node), visit) && valid;
    } else if (name == "allOf") {
      for (const Json& part : items_of(operand)) valid = check_node(part, visit) && valid;
    } else if (name == "anyOf" || name == "oneOf") {
      valid = check_branches(visit, operand, name == "oneOf") && valid;
    } else if (name == "not") {
      if (holds(operand, visit)) valid = fault(visit.place, {"must not match ", show(operand)});
    } else if (name == "if") {
      const Json* consequence = find_member(visit.node, holds(operand, visit) ? "then" : "else");
      const bool listed = visit.seen.lists_properties;
      if (consequence != nullptr) valid = check_node(*consequence, visit) && valid;
      visit.seen.lists_properties = listed;
    }
  }
  return valid;
}

bool Checker::check_branches(const Visit& visit, const Json& branches, bool exactly_one) {
  size_t matches = 0;
  for (const Json& branch : items_of(branches)) matches += passes(branch, visit) ? 1 : 0;
  if (matches == 0) return wants_faults() && explain_branches(visit, branches);
  return matches == 1 || !exactly_one || fault(visit.place, {"must match only one of ", show(branches)});
}

bool Checker::explain_branches(const Visit& visit, const Json& branches) {
  Types types = 0;
  Schema::Nodes likely;
  for (const Json& branch : items_of(branches)) {
    const Types accepted = schema_.types(branch);
    types |= accepted;
    if ((accepted & type_of(visit.value)) == 0 || is_for_another_branch(schema_, branch, visit.value)) continue;
    likely.push_back(&branch);
  }
  if (likely.size() == 1) return check_node(*likely.front(), visit);

  // With no branch to go by, no member can be called undeclared.
  std::ranges::fill(visit.seen.children, 1);
  if (types != 0 && (types & type_of(visit.value)) == 0) {
    return fault(visit.place, {"must be ", describe_types(types), ", not ", show(visit.value)});
  }
  std::vector<std::string> forms;
  for (const Json& branch : items_of(branches)) forms.push_back(describe_branch(schema_, branch));
  return fault(visit.place, {"must match one of: ", list_some(forms)});
}

bool Checker::check_unevaluated(const Visit& visit) {
  if (!visit.value.is_structured()) return true;
  const Json* rest = find_member(visit.node, visit.value.is_array() ? "unevaluatedItems" : "unevaluatedProperties");
  if (rest == nullptr) return true;
  bool valid = true;
  size_t index = 0;
  const auto check_child = [&](const std::string* name, const Json& child) {
    if (std::exchange(visit.seen.children[index], 1) == 0) {
      valid = check_value(*rest, child, {&visit.place, name, index}) && valid;
    }
    ++index;
  };
  for (const Json& item : items_of(visit.value)) check_child(nullptr, item);
  for (const auto& [name, child] : members_of(visit.value)) check_child(&name, child);
  return valid;
}

bool Checker::check_declared(const Visit& visit) {
  if (!visit.seen.lists_properties) return true;
  bool valid = true;
  size_t index = 0;
  for (const auto& entry : members_of(visit.value)) {
    if (visit.seen.children[index++] == 0) valid = refuse_member(visit, entry.first);
  }
  return valid;
}

bool Checker::refuse_member(const Visit& visit, const std::string& name) {
  if (!wants_faults()) return false;
  std::vector<std::string> names;
  for (const Schema::Property& property : Schema::properties(schema_.parts(visit.node))) {
    names.push_back(quote(property.name));
  }
  const std::string advice = names.empty() ? "Leave it out" : "The names are " + list_some(names);
  return fault({&visit.place, &name}, {"is not a known name. ", advice});
}

}  // namespace pipit
