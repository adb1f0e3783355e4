#include "coding/syntax/scopes.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kPythonPatterns =
    "pattern_list|tuple_pattern|list_pattern|list_splat_pattern|dictionary_splat_pattern|parenthesized_expression|"
    "tuple|list";
constexpr std::string_view kComprehensions =
    "list_comprehension|set_comprehension|dictionary_comprehension|generator_expression";
constexpr std::string_view kFunctions =
    "function_declaration|generator_function_declaration|function_expression|generator_function|arrow_function|"
    "method_definition|function_signature|method_signature|abstract_method_signature|function_type|program";
constexpr std::string_view kBlocks = "statement_block|for_statement|for_in_statement|catch_clause|switch_body|class";
constexpr std::string_view kDeclarations =
    "function_declaration|generator_function_declaration|function_signature|class_declaration|"
    "abstract_class_declaration|interface_declaration|type_alias_declaration|enum_declaration";

bool binds_in_python(const Node& variable) {
  if (variable.is_in("dotted_name")) {
    const Node& dotted = *variable.parent;
    const bool is_capture = dotted.children.size() == 1 && dotted.is_in("case_pattern|keyword_pattern");
    return is_capture || dotted.is_in("import_statement|import_from_statement", "name");
  }
  if (variable.is_in("as_pattern") && variable.parent->is_in("case_pattern")) return true;
  const Node* node = &variable;
  while (node->is_in(kPythonPatterns)) node = node->parent;
  return node->is_in("assignment|augmented_assignment|for_statement|for_in_clause", "left") ||
         node->is_in("as_pattern_target|parameters|lambda_parameters|typed_parameter|splat_pattern") ||
         node->is_in("aliased_import", "alias") ||
         node->is_in("default_parameter|typed_default_parameter|named_expression|function_definition|class_definition",
                     "name");
}

/// The whole of the destructuring pattern that a name is in.
const Node* javascript_pattern(const Node* node) {
  while (node->is_in("object_pattern|array_pattern|rest_pattern") || node->is_in("pair_pattern", "value") ||
         node->is_in("assignment_pattern|object_assignment_pattern", "left") ||
         node->is_in("required_parameter|optional_parameter", "pattern")) {
    node = node->parent;
  }
  return node;
}

bool binds_in_javascript(const Node& variable) {
  const Node* node = javascript_pattern(&variable);
  return node->is_in("formal_parameters|import_clause|namespace_import|import_specifier") ||
         node->is_in("arrow_function|catch_clause", "parameter") || node->is_in(kDeclarations, "name") ||
         node->is_in("variable_declarator|function_expression|generator_function|class|type_parameter", "name") ||
         (node->is_in("for_in_statement", "left") && node->parent->child("kind") != nullptr);
}

}  // namespace

Scopes::Scopes(std::shared_ptr<const SyntaxTree> syntax)
    : tree(std::move(syntax)), is_python(grammar_of(tree->path) == "python") {
  for (const Node& node : tree->nodes) {
    if (node.is_in("global_statement|nonlocal_statement")) redirections_[{scope_of(node), node.text}] = node.parent;
  }
  for (const Node& node : tree->nodes) {
    if (!is_variable(node) || !is_binding(node)) continue;
    const auto redirection = redirections_.find({scope_of(node), node.text});
    if (redirection == redirections_.end()) bindings_[{scope_of(node), node.text}].push_back(&node);
  }
}

bool Scopes::is_variable(const Node& node) const {
  if (!node.is("identifier|type_identifier|shorthand_property_identifier|shorthand_property_identifier_pattern")) {
    return false;
  }
  if (is_python) {
    if (!node.is_in("dotted_name")) {
      return node.field != "attribute" && !node.is_in("keyword_argument", "name") && !node.is_in("keyword_pattern");
    }
    const Node& dotted = *node.parent;
    return dotted.children.front() == &node && dotted.field != "module_name" &&
           !dotted.is_in("relative_import|aliased_import");
  }
  if (node.is_in("import_specifier", "name")) return node.parent->child("alias") == nullptr;
  if (node.is_in("export_specifier")) {
    return node.field == "name" && node.enclosing("export_statement")->child("source") == nullptr;
  }
  // `<total>` is an element of HTML's.
  const bool is_tag =
      node.is_in("jsx_opening_element|jsx_closing_element|jsx_self_closing_element") && node.text >= "a";
  return !is_tag && !node.is_in("nested_type_identifier", "name") && !node.is_in("namespace_export");
}

bool Scopes::is_binding(const Node& variable) const {
  return is_python ? binds_in_python(variable) : binds_in_javascript(variable);
}

const Node* Scopes::python_scope(const Node& node) const {
  const bool binds = node.is("identifier") && binds_in_python(node);
  // These are worked out in the scope around their comprehension.
  bool leaves_comprehension = node.is_in("named_expression", "name");
  const Node* inner = &node;
  for (; inner->parent != nullptr; inner = inner->parent) {
    const Node& outer = *inner->parent;
    if (inner->is_in("for_in_clause", "right") && outer.parent->children[1] == &outer) leaves_comprehension = true;
    if (outer.is(kComprehensions) && !std::exchange(leaves_comprehension, false)) return &outer;
    const bool is_inside = inner->field == "body" || (binds && inner->field == "parameters");
    if (is_inside && outer.is("function_definition|lambda|class_definition")) return &outer;
  }
  return inner;
}

const Node* Scopes::javascript_scope(const Node& node) const {
  const Node* pattern = javascript_pattern(&node);
  const Node* kind = pattern->is_in("for_in_statement", "left") ? pattern->parent->child("kind") : nullptr;
  const bool is_hoisted = (kind != nullptr && kind->text == "var") || (pattern->is_in("variable_declarator", "name") &&
                                                                       pattern->parent->is_in("variable_declaration"));
  const Node* scope = node.is_in(kDeclarations, "name") ? node.parent : &node;
  while (scope->parent != nullptr) {
    scope = scope->parent;
    if (scope->is(kFunctions) || (!is_hoisted && (scope->is(kBlocks) || scope->is(kDeclarations)))) break;
  }
  return scope;
}

Nodes Scopes::bound_in(const Node* scope, std::string_view name) const {
  const auto found = bindings_.find({scope, name});
  return found == bindings_.end() ? Nodes() : found->second;
}

Nodes Scopes::bindings_of(const Node& variable) const {
  const Node* own = scope_of(variable);
  for (const Node* scope = own; scope->parent != nullptr; scope = scope_of(*scope)) {
    const auto redirection = redirections_.find({scope, variable.text});
    if (redirection != redirections_.end() && redirection->second->is("global_statement")) break;
    Nodes bindings = bound_in(scope, variable.text);
    if (bindings.empty()) continue;
    if (!scope->is("class_definition")) return bindings;
    // Python's methods do not see their class's names, and neither does what comes before the name is given.
    const Node& statement = *bindings.front()->parent;
    const bool is_given = variable.text.data() >= statement.text.data() + statement.text.size();
    if (scope == own && (is_given || bindings.front() == &variable)) return bindings;
  }
  return top_level(variable.text);
}

}  // namespace pipit::coding
