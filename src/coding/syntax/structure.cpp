#include "coding/syntax/structure.h"

#include <algorithm>

#include "base/text.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kFunctions =
    "function_definition|function_declaration|generator_function_declaration|function_expression|generator_function|"
    "arrow_function|method_definition|method_declaration|func_literal|function_item";
constexpr std::string_view kImports =
    "import_statement|import_from_statement|future_import_statement|import_declaration|package_clause|use_declaration";
constexpr std::string_view kClasses =
    "class_definition|class_declaration|abstract_class_declaration|impl_item|mod_item";
/// Each holds one declaration, as its last child.
constexpr std::string_view kWrappers =
    "decorated_definition|export_statement|expression_statement|lexical_declaration|variable_declaration|"
    "type_declaration|const_declaration|var_declaration";
constexpr std::string_view kAssignments =
    "assignment|assignment_expression|variable_declarator|pair|field_definition|"
    "public_field_definition";

const Node* first_of(const Node& node, std::initializer_list<std::string_view> fields) {
  for (const std::string_view field : fields) {
    if (const Node* child = node.child(field)) return child;
  }
  return nullptr;
}

/// What a declaration names: of `Cart.prototype.total = ...`, "total".
std::string_view declared_name(const Node& node) {
  const Node* name = node.is(kAssignments) ? first_of(node, {"name", "left", "key", "property"})
                                           : node.child(node.is("impl_item") ? "type" : "name");
  if (name != nullptr && name->is("member_expression|generic_type")) name = first_of(*name, {"property", "type"});
  return name != nullptr && name->children.empty() ? name->text : "";
}

const Node& unwrapped(const Node& node) {
  const Node* inner = &node;
  while (inner->is(kWrappers) && !inner->children.empty()) inner = inner->children.back();
  return *inner;
}

bool is_docstring(const Node& node) { return node.is("expression_statement") && unwrapped(node).is("string"); }

Part part_of(const SyntaxTree& tree, const Node& statement) {
  const Node& node = unwrapped(statement);
  Part part{.name = std::string(declared_name(node)), .lines = lines_of(tree, statement)};
  if (statement.is("decorated_definition")) part.lines.start = lines_of(tree, node).start;
  const size_t start = std::min(preface_start(tree, part.lines.start), lines_of(tree, statement).start);
  part.text = text_of_lines(tree, {start, part.lines.end});
  if (!part.text.ends_with('\n')) part.text += '\n';
  part.value = part.name.empty() ? nullptr : first_of(node, {"value", "right"});
  if (part.value != nullptr && part.value->is("expression_list") && part.value->children.size() == 1)
    part.value = part.value->children[0];
  part.function = is_function(node) ? &node : part.value != nullptr && is_function(*part.value) ? part.value : nullptr;
  if (const Node* receiver = node.child("receiver"); receiver != nullptr && !names_in(receiver->text).empty())
    part.owner = names_in(receiver->text).back();
  return part;
}

void add_members(const SyntaxTree& tree, const Part& whole, const Node& body, std::vector<Part>& parts) {
  const bool has_brace = body.text.starts_with('{');
  const size_t first = has_brace ? lines_of(tree, body).start + 1 : preface_start(tree, lines_of(tree, body).start);
  for (const Node* member : body.children) {
    if (member->is("decorator|attribute_item")) continue;
    Part& part = parts.emplace_back(part_of(tree, *member));
    part.owner = whole.name;
    part.opening = text_of_lines(tree, {whole.lines.start, std::max(first, whole.lines.start + 1)});
    if (has_brace) part.closing = text_of_lines(tree, {whole.lines.end - 1, whole.lines.end});
  }
}

}  // namespace

Structure structure_of(const SyntaxTree& tree) {
  Structure structure;
  for (const Node* statement : tree.nodes.front().children) {
    if (statement->is("attribute_item")) continue;
    Part part = part_of(tree, *statement);
    const Node& node = unwrapped(*statement);
    const Node* body = node.is(kClasses) ? node.child("body") : nullptr;
    const Node* value = node.child("value");
    if (statement->is(kImports) || (value != nullptr && value->text.starts_with("require("))) {
      structure.imports += text_of_lines(tree, part.lines);
    } else if (body != nullptr && !body->children.empty() && part.lines.end > part.lines.start + 1) {
      add_members(tree, part, *body, structure.parts);
    } else {
      structure.parts.push_back(std::move(part));
    }
  }
  return structure;
}

bool is_function(const Node& node) { return node.is(kFunctions) && node.child("body") != nullptr; }

std::string_view name_of_function(const Node& function) {
  const std::string_view own = declared_name(function);
  return own.empty() && function.is_in(kAssignments) ? declared_name(*function.parent) : own;
}

const Node* function_around(const Node& node) {
  const Node* found = nullptr;
  for (const Node* outer = node.parent; outer != nullptr; outer = outer->parent) {
    if (!is_function(*outer)) continue;
    found = outer;
    if (!name_of_function(*outer).empty()) break;
  }
  return found;
}

bool is_block(const Node& node) {
  return node.is("block|statement_block|statement_list") &&
         (node.children.size() != 1 || !node.children[0]->is("statement_list"));
}

const Node* block_of(const Node* body) { return !is_block(*body) && body->is("block") ? body->children[0] : body; }

std::vector<const Node*> statements_of(const Node& function) {
  const Node* body = block_of(function.child("body"));
  std::vector<const Node*> statements = is_block(*body) ? body->children : std::vector(1, body);
  if (!statements.empty() && is_docstring(*statements[0])) statements.erase(statements.begin());
  return statements;
}

std::vector<const Node*> parameters_of(const Node& function) {
  std::vector<const Node*> parameters;
  if (const Node* list = function.child("parameters")) parameters = list->children;
  std::erase_if(parameters, [](const Node* it) { return it->is("comment") || is_listed("self|cls", it->text); });
  return parameters;
}

bool is_stub(const Node& function) {
  const std::vector<const Node*> statements = statements_of(function);
  return statements.empty() ||
         (statements.size() == 1 &&
          (statements[0]->is("pass_statement") ||
           starts_with_any(statements[0]->text, "...|raise |throw |panic(|todo!|unimplemented!")));
}

std::string_view signature_of(const SyntaxTree& tree, const Node& function) {
  const Node& body = *function.child("body");
  const Chunk lines = lines_of(tree, function);
  size_t end = lines_of(tree, body).start + (body.text.starts_with('{') ? 1 : 0);
  if (!body.children.empty() && is_docstring(*body.children[0])) end = lines_of(tree, *body.children[0]).end;
  const bool has_own_lines = body.is("block|statement_block") && lines.end > lines.start + 1;
  return has_own_lines ? text_of_lines(tree, {lines.start, end}) : "";
}

Chunk lines_of(const SyntaxTree& tree, const Node& node) {
  const size_t start = tree.offset_of(node);
  const size_t last = node.text.find_last_not_of(" \t\n");
  return {tree.line_at(start), tree.line_at(start + (last == std::string_view::npos ? 0 : last)) + 1};
}

std::string_view text_of_lines(const SyntaxTree& tree, Chunk lines) {
  const size_t start = tree.start_of_line(lines.start);
  return std::string_view(tree.bytes).substr(start, std::max(start, tree.start_of_line(lines.end)) - start);
}

size_t preface_start(const SyntaxTree& tree, size_t line) {
  while (line > 0 && starts_with_any(trim(text_of_lines(tree, {line - 1, line})), "# |#[|//|/*|*|@")) --line;
  return line;
}

}  // namespace pipit::coding
