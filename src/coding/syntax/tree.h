#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/host.h"
#include "base/result.h"

namespace pipit::coding {

/// A node of tree-sitter's that has a name, or that fills a field of its parent, as an operator does.
struct Node {
  /// As the grammar calls them. `field` is what the node is to its parent, and may be empty.
  std::string_view type;
  std::string_view field;
  /// A view of the file's bytes.
  std::string_view text;
  const Node* parent = nullptr;
  std::vector<const Node*> children;

  /// Whether it has one of these types, listed with "|".
  bool is(std::string_view types) const;
  /// Whether its parent has one of these types, and it fills this field there, if one is given.
  bool is_in(std::string_view types, std::string_view as_field = {}) const;
  /// The first child in a field, or null.
  const Node* child(std::string_view in_field) const;
  /// The nearest ancestor of one of these types, or null.
  const Node* enclosing(std::string_view types) const;
};

/// A file with its syntax. Nodes point into it, so it stays where it was made.
struct SyntaxTree {
  std::string path;
  std::string bytes;
  /// Each before its children, the root first.
  std::vector<Node> nodes;
  /// Part of the text does not follow the grammar.
  bool has_errors = false;
  std::vector<std::string> words;

  /// The offset of each line.
  std::vector<size_t> line_starts;

  /// Lines count from zero. One past the last starts at the file's end.
  size_t line_at(size_t offset) const;
  size_t start_of_line(size_t line) const { return line < line_starts.size() ? line_starts[line] : bytes.size(); }
  size_t offset_of(const Node& node) const { return node.text.data() - bytes.data(); }
  /// As "path:line".
  std::string place_of(const Node& node) const;
};

/// "python", "javascript", "typescript", "tsx", "go" or "rust". Empty for any other file.
std::string_view grammar_of(std::string_view path);

/// Has the host parse a file that has a grammar, which it loads on first use.
Task<Result<std::shared_ptr<const SyntaxTree>>> parse_file(Host& host, std::string path, std::string bytes);

/// Why a change stops at a file whose tree has errors.
Failure cannot_follow(const SyntaxTree& tree);

/// False only if the file has a grammar, and the text does not follow it.
Task<bool> may_parse(Host& host, std::string path, std::string bytes);

}  // namespace pipit::coding
