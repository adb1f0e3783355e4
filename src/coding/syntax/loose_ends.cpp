#include "coding/syntax/loose_ends.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "coding/syntax/structure.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kAssignments =
    "assignment|augmented_assignment|assignment_expression|augmented_assignment_expression|assignment_statement|"
    "short_var_declaration|for_statement|for_in_statement|for_in_clause";
constexpr std::string_view kParameters =
    "parameters|formal_parameters|parameter_declaration|typed_parameter|list_splat_pattern|dictionary_splat_pattern";

void collect(const Node& node, Names& written, Names& read) {
  if (is_variable(node)) (is_written(node) ? written : read).emplace(node.text);
  for (const Node* child : node.children) collect(*child, written, read);
}

}  // namespace

bool is_variable(const Node& node) {
  return node.is("identifier|shorthand_property_identifier") && node.field != "attribute";
}

bool is_written(const Node& name) {
  const Node& target = name.is_in("pattern_list|expression_list|tuple_pattern|array_pattern") ? *name.parent : name;
  return target.is_in(kAssignments, "left") || target.is_in(kParameters) ||
         target.is_in("variable_declarator|default_parameter|typed_default_parameter", "name") ||
         (name.enclosing("import_statement|import_from_statement") != nullptr && name.parent->field != "module_name");
}

Names unread_in(const Node& scope) {
  Names written;
  Names read = {"self", "cls"};
  collect(scope, written, read);
  std::erase_if(written, [&](const std::string& name) { return read.contains(name) || name.starts_with('_'); });
  return written;
}

std::vector<std::string> unmade_calls(const SyntaxTree& tree, const Node& caller) {
  std::map<std::string_view, int> uses;
  for (const Node& node : tree.nodes) {
    if (node.is("identifier|property_identifier|field_identifier")) ++uses[node.text];
  }
  std::vector<std::string> calls;
  for (const Node& function : tree.nodes) {
    const Node* parameters = function.child("parameters");
    if (!is_function(function) || &function == &caller || parameters == nullptr) continue;
    const std::string_view name = name_of_function(function);
    if (uses[name] != 1 || name.starts_with("__") || name == "constructor") continue;
    std::vector<std::string> arguments;
    std::string owner = function.is("method_definition") ? "this." : "";
    for (const Node* parameter : parameters->children) {
      const std::vector<std::string_view> names = names_in(parameter->text);
      if (names.empty() || parameter->text.contains("=")) continue;
      if (names[0] == "self") owner = "self.";
      if (names[0] != "self") arguments.emplace_back(names[0]);
    }
    const auto is_at_hand = [&](const std::string& argument) { return has_name(caller.text, argument); };
    if (std::ranges::all_of(arguments, is_at_hand) && caller.text.contains(owner))
      calls.push_back(concat({owner, name, "(", join(arguments, ", "), ")"}));
  }
  return calls;
}

Names unset_members(const SyntaxTree& tree) {
  Names read;
  Names set;
  for (const Node& node : tree.nodes) {
    if (is_function(node)) set.emplace(name_of_function(node));
    if (node.is("identifier") && is_written(node) && function_around(node) == nullptr) set.emplace(node.text);
    if (!node.is("attribute|member_expression")) continue;
    const std::string_view member = node.children.back()->text;
    if (is_written(node)) {
      set.emplace(member);
    } else if (is_listed("self|this", node.children.front()->text)) {
      read.emplace(member);
    }
  }
  std::erase_if(read, [&](const std::string& name) { return set.contains(name); });
  return read;
}

}  // namespace pipit::coding
