#include "coding/syntax/openings.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "coding/syntax/structure.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

std::string indent_at(const SyntaxTree& tree, size_t line) {
  return std::string(indentation(text_of_lines(tree, {line, line + 1})));
}

/// One more level, as the file's first indented statement has it.
std::string indent_unit(const SyntaxTree& tree) {
  for (const Node& node : tree.nodes) {
    if (!is_block(node) || node.children.empty()) continue;
    if (std::string indent = indent_at(tree, lines_of(tree, *node.children[0]).start); !indent.empty()) return indent;
  }
  return "\t";
}

/// Go's cases do not fall through, so an empty one does nothing.
bool is_empty_case(const Node& node) {
  return node.is("expression_case|type_case|default_case") && trim(node.text).ends_with(':');
}

}  // namespace

bool is_statement(const Node& node) {
  return node.parent != nullptr && (is_block(*node.parent) || node.is_in("switch_case|switch_default", "body"));
}

std::vector<Opening> openings_in(const SyntaxTree& tree, Chunk lines) {
  std::multimap<size_t, Opening> by_line;
  const auto keep = [&](const Node& node, size_t line, std::string indent, bool is_empty) {
    if (line > lines.start && line <= lines.end)
      by_line.emplace(line, Opening{&node, line, std::move(indent), is_empty});
  };
  for (const Node& node : tree.nodes) {
    const Chunk own = lines_of(tree, node);
    if (is_block(node) && node.children.empty() && own.end > own.start + 1)
      keep(node, own.end - 1, indent_at(tree, own.end - 1) + indent_unit(tree), true);
    if (is_empty_case(node)) keep(node, own.end, indent_at(tree, own.start) + indent_unit(tree), true);
    if (!is_statement(node)) continue;
    const std::string indent = indent_at(tree, own.start);
    if (tree.start_of_line(own.start) + indent.size() != tree.offset_of(node)) continue;
    const bool is_pass = node.is("pass_statement");
    if (!starts_with_any(node.text, "\"|'")) keep(node, own.start, indent, is_pass);
    const bool leaves = node.is("return_statement|raise_statement|throw_statement|break_statement|continue_statement");
    if (&node == node.parent->children.back() && !leaves && !is_pass) keep(node, own.end, indent, false);
  }
  std::vector<Opening> openings;
  openings.reserve(by_line.size());
  for (auto& [line, opening] : by_line) openings.push_back(std::move(opening));
  return openings;
}

}  // namespace pipit::coding
