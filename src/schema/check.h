#pragma once

#include <string>
#include <vector>

#include "schema/schema.h"

namespace pipit {

/// Where a value is, as a chain up the call stack. It becomes text only when something must be said about it.
struct ValuePlace {
  const ValuePlace* parent = nullptr;
  /// A member's name, or null for an item.
  const std::string* name = nullptr;
  size_t index = 0;

  /// Such as `"rooms[2].name"`, quotes included.
  std::string text() const;
};

/// The schema that `node` gives the item at `index`, if any.
const Json* item_schema(const Json& node, size_t index);
/// The schemas that `node` gives the member called `name`.
Schema::Nodes member_schemas(const Json& node, const std::string& name);

/// Checks one value, or parts of it, within a budget of work that grows with its size.
class Checker {
 public:
  enum class Rules { standard, arguments };

  Checker(const Schema& schema, const Json& value, Rules rules);

  std::vector<std::string> faults(const Json& value);
  bool accepts(const Json& node, const Json& value);
  /// Counts other work on the value. False once the budget is used up.
  bool spend(size_t work);

 private:
  /// What the schemas for one value have looked at, for `unevaluated*` and for undeclared arguments.
  struct Seen {
    std::vector<char> children;
    bool lists_properties = false;

    void add(const Seen& other);
  };

  /// One schema applied to one value.
  struct Visit {
    const Json& node;
    const Json& value;
    const ValuePlace& place;
    Seen& seen;
  };

  bool check_value(const Json& node, const Json& value, const ValuePlace& place);
  bool check_node(const Json& node, const Visit& outer);
  bool passes(const Json& node, const Visit& outer);
  bool holds(const Json& node, const Visit& outer);
  bool check_keywords(const Visit& visit);
  bool check_listed(const Visit& visit);
  bool check_number(const Visit& visit);
  bool check_string(const Visit& visit);
  bool check_size(const Visit& visit, size_t size, std::string_view keyword, std::string_view unit);
  bool check_array(const Visit& visit);
  bool check_contains(const Visit& visit);
  bool check_object(const Visit& visit);
  bool check_required(const Visit& visit, const Json& names);
  bool check_dependencies(const Visit& visit);
  bool check_applicators(const Visit& visit);
  bool check_branches(const Visit& visit, const Json& branches, bool exactly_one);
  bool explain_branches(const Visit& visit, const Json& branches);
  bool check_unevaluated(const Visit& visit);
  bool check_declared(const Visit& visit);
  bool refuse_member(const Visit& visit, const std::string& name);
  /// Records a fault, unless only a verdict is wanted, and returns false.
  bool fault(const ValuePlace& place, std::initializer_list<std::string_view> words);
  bool wants_faults() const;

  const Schema& schema_;
  Rules rules_;
  size_t budget_;
  int depth_ = 0;
  bool quiet_ = false;
  std::vector<std::string> faults_;
};

}  // namespace pipit
