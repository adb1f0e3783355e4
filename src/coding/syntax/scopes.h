#pragma once

#include <map>

#include "coding/syntax/tree.h"

namespace pipit::coding {

using Nodes = std::vector<const Node*>;

/// Which declarations the names of a Python, JavaScript or TypeScript file refer to.
class Scopes {
 public:
  explicit Scopes(std::shared_ptr<const SyntaxTree> syntax);

  /// Whether a node is a name that scopes resolve, and not a member, a keyword argument or a name in another module.
  bool is_variable(const Node& node) const;
  /// What declares, imports or assigns this variable, in the nearest scope that has it. Empty if nothing does.
  Nodes bindings_of(const Node& variable) const;
  /// The same, for a name at the top of the file.
  Nodes top_level(std::string_view name) const { return bound_in(&tree->nodes.front(), name); }

  const std::shared_ptr<const SyntaxTree> tree;
  const bool is_python;

 private:
  bool is_binding(const Node& variable) const;
  const Node* python_scope(const Node& node) const;
  const Node* javascript_scope(const Node& node) const;
  const Node* scope_of(const Node& node) const { return is_python ? python_scope(node) : javascript_scope(node); }
  Nodes bound_in(const Node* scope, std::string_view name) const;

  using Key = std::pair<const Node*, std::string_view>;
  std::map<Key, Nodes> bindings_;
  /// Python's `global` and `nonlocal` statements.
  std::map<Key, const Node*> redirections_;
};

}  // namespace pipit::coding
