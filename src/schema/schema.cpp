#include "schema/schema.h"

#include <algorithm>
#include <map>

#include "schema/check.h"
#include "schema/compile.h"
#include "schema/exact_numbers.h"

namespace pipit {
namespace {

/// Bounds a walk through schemas that refer to each other many times over.
constexpr int kMaxTypeVisits = 2000;

Types types_within(const Schema& schema, const Json& node, int& visits) {
  if (++visits > kMaxTypeVisits) return kAnyType;
  Types types = declared_types(node);
  if (const Json* constant = find_member(node, "const")) types &= type_of(*constant);
  if (const Json* values = find_member(node, "enum")) {
    Types listed = 0;
    for (const Json& value : items_of(*values)) listed |= type_of(value);
    types &= listed;
  }
  if (const Json* target = schema.target(node)) types &= types_within(schema, *target, visits);
  for (const Json& part : items_of(member(node, "allOf"))) types &= types_within(schema, part, visits);
  for (const std::string_view keyword : {"anyOf", "oneOf"}) {
    const Json::array_t& branches = items_of(member(node, keyword));
    Types either = branches.empty() ? kAnyType : 0;
    for (const Json& branch : branches) either |= types_within(schema, branch, visits);
    types &= either;
  }
  return types | (flag_of(node, "nullable") ? kNullType : 0);
}

bool gives_shape(const Json& node) {
  for (const std::string_view keyword : {"type", "const", "enum", "$ref"}) {
    if (find_member(node, keyword) != nullptr) return true;
  }
  return false;
}

}  // namespace

struct Schema::Compiled {
  Json document;
  References references;
};

Schema::Schema() {
  static const auto any_object = std::make_shared<const Compiled>(Compiled{Object().set("type", "object").take()});
  compiled_ = any_object;
}

Result<Schema> Schema::compile(Json document) {
  auto compiled = std::make_shared<Compiled>();
  compiled->document = std::move(document);
  Result<References> references = compile_schema(compiled->document);
  if (!references) return references.failure();
  compiled->references = std::move(*references);
  Schema schema;
  schema.compiled_ = std::move(compiled);
  return schema;
}

const Json& Schema::json() const { return compiled_->document; }

std::vector<std::string> Schema::check(const Json& value) const {
  return Checker(*this, value, Checker::Rules::standard).faults(value);
}

std::vector<std::string> Schema::check_arguments(const Json& value) const {
  std::vector<std::string> faults = Checker(*this, value, Checker::Rules::arguments).faults(value);
  // The checker does not look where the schema says nothing.
  if (const Json* number = faults.empty() ? find_beyond_javascript(value) : nullptr) {
    return {dump(*number) + " has too many digits to be passed on exactly."};
  }
  // Stricter rules can leave one branch of a `oneOf` standing where the standard finds two.
  return faults.empty() ? check(value) : faults;
}

std::vector<Schema::Property> Schema::parameters() const { return properties(parts(json())); }

const Json* Schema::target(const Json& node) const {
  const auto found = compiled_->references.find(&node);
  return found == compiled_->references.end() ? nullptr : found->second;
}

Schema::Nodes Schema::parts(const Json& node) const {
  Nodes found{&node};
  const auto add = [&](const Json* part) {
    if (part != nullptr && !std::ranges::contains(found, part)) found.push_back(part);
  };
  for (size_t next = 0; next < found.size();) {
    const Json& part = *found[next++];
    add(target(part));
    for (const Json& other : items_of(member(part, "allOf"))) add(&other);
  }
  return found;
}

Types Schema::types(const Json& node) const {
  int visits = 0;
  return types_within(*this, node, visits);
}

std::vector<Schema::Property> Schema::properties(const Nodes& parts) {
  static const Json anything(true);
  std::vector<Property> found;
  std::map<std::string_view, size_t> places;
  const auto entry = [&](std::string_view name) -> Property& {
    const auto [known, is_new] = places.emplace(name, found.size());
    return is_new ? found.emplace_back(Property{name, &anything}) : found[known->second];
  };
  for (const Json* part : parts) {
    for (const auto& [name, node] : members_of(member(*part, "properties"))) {
      Property& property = entry(name);
      if (property.node == &anything || gives_shape(node)) property.node = &node;
    }
  }
  for (const Json* part : parts) {
    for (const Json& name : items_of(member(*part, "required"))) entry(as_text(name)).required = true;
  }
  return found;
}

}  // namespace pipit
