#include "coding/syntax/removal.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "coding/syntax/references.h"
#include "coding/syntax/structure.h"

namespace pipit::coding {
namespace {

/// The items of a statement that each bring in one name.
void collect_imported(const Node& node, Nodes& items) {
  const bool is_required =
      node.is_in("object_pattern") || (node.is_in("variable_declarator", "name") && node.is("identifier"));
  if (node.is("import_specifier|import_spec|namespace_import") || is_required ||
      node.is_in("import_statement|import_from_statement", "name") ||
      (node.is("identifier") && node.is_in("import_clause"))) {
    items.push_back(&node);
    return;
  }
  for (const Node* child : node.children) collect_imported(*child, items);
}

/// `import os.path` brings in its first name, and any other item its last.
std::string_view name_of(const Node& item) {
  const std::vector<std::string_view> names = names_in(item.text);
  if (names.empty()) return {};
  return item.is("dotted_name") || (item.is("import_spec") && item.child("name") != nullptr) ? names.front()
                                                                                             : names.back();
}

/// Takes an item of a list out of the file's text, with its comma, and with its line if it has one to itself.
void erase_item(const SyntaxTree& tree, const Node& item, std::string& text) {
  size_t start = tree.offset_of(item);
  size_t end = start + item.text.size();
  const Chunk lines = lines_of(tree, item);
  const std::string_view line = trim(text_of_lines(tree, lines));
  if (line == item.text || line == concat({item.text, ","})) {
    start = tree.start_of_line(lines.start);
    end = tree.start_of_line(lines.end);
  } else if (text[end] == ',') {
    end = text.find_first_not_of(' ', end + 1);
  } else if (const size_t comma = text.find_last_not_of(' ', start - 1); text[comma] == ',') {
    start = comma;
  }
  text.erase(start, end - start);
}

}  // namespace

std::string without_lines(const SyntaxTree& tree, Chunk lines) {
  const auto is_blank = [&](size_t line) { return text_of_lines(tree, {line, line + 1}) == "\n"; };
  const bool is_followed = is_blank(lines.end);
  while (is_blank(lines.end) && (lines.start == 0 || is_blank(lines.start - 1))) ++lines.end;
  while (!is_followed && lines.start > 0 && is_blank(lines.start - 1)) --lines.start;
  return tree.bytes.substr(0, tree.start_of_line(lines.start)) + tree.bytes.substr(tree.start_of_line(lines.end));
}

std::string without_imports(const SyntaxTree& tree, const Names& names) {
  std::string text = tree.bytes;
  // From the end, so that the offsets of the rest hold.
  for (const Node* statement : std::views::reverse(tree.nodes.front().children)) {
    const bool requires_module =
        statement->is("lexical_declaration|variable_declaration") && statement->text.contains("= require(");
    if (!requires_module && !statement->is("import_statement|import_from_statement|import_declaration")) continue;
    Nodes items;
    collect_imported(*statement, items);
    const size_t kept = std::erase_if(items, [&](const Node* item) { return !names.contains(name_of(*item)); });
    if (kept == 0 && !items.empty()) {
      const Chunk lines = lines_of(tree, *statement);
      const size_t start = tree.start_of_line(lines.start);
      text.erase(start, tree.start_of_line(lines.end) - start);
      while (text[start] == '\n' && (start == 0 || (start > 1 && text[start - 2] == '\n'))) text.erase(start, 1);
      continue;
    }
    for (const Node* item : std::views::reverse(items)) erase_item(tree, *item, text);
  }
  return text;
}

std::string without_export_of(const SyntaxTree& tree, std::string_view name) {
  std::string text = tree.bytes;
  for (const Node& node : std::views::reverse(tree.nodes)) {
    const bool is_listed =
        node.is("export_specifier") || (node.is("shorthand_property_identifier") && is_commonjs_export(node));
    const Node* assignment = node.is("string") && node.is_in("list") ? node.parent->parent : nullptr;
    const bool is_in_all = assignment != nullptr && assignment->text.starts_with("__all__");
    if (is_in_all ? string_content(node) == name : node.text == name && is_listed) erase_item(tree, node, text);
  }
  return text;
}

}  // namespace pipit::coding
