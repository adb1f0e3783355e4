#pragma once

#include <string>
#include <vector>

#include "coding/code_index.h"
#include "coding/syntax/tree.h"

namespace pipit::coding {

// What the grammars of Python, JavaScript, TypeScript, Go and Rust have in common.

/// A definition, a method or a loose statement, and how likely the task is to concern it.
struct Part {
  std::string name;
  /// The class that it is in, or the type that it is for. Empty for any other.
  std::string owner;
  /// With its comments and decorators, which `lines` leaves out.
  std::string text;
  Chunk lines{};
  double score = 0;
  /// The lines that begin and end its class.
  std::string opening;
  std::string closing;
  /// The function that it defines, and the value that it gives a name. Either may be null.
  const Node* function = nullptr;
  const Node* value = nullptr;
};

struct Structure {
  /// With Go's package clause.
  std::string imports;
  /// In the file's order.
  std::vector<Part> parts;
};

Structure structure_of(const SyntaxTree& tree);

bool is_function(const Node& node);
/// A function's own name, or the one that it is assigned to. Empty for a callback.
std::string_view name_of_function(const Node& function);
/// The innermost function around a node that has a name, or else the outermost that has none. Null outside any.
const Node* function_around(const Node& node);

/// Whether its children are statements.
bool is_block(const Node& node);
/// The node that holds a body's statements, which in Go is inside its braces.
const Node* block_of(const Node* body);
/// Those of a function's body, without its docstring.
std::vector<const Node*> statements_of(const Node& function);
/// Without Python's `self`.
std::vector<const Node*> parameters_of(const Node& function);
/// Whether a function does nothing, or only says that it is not written yet.
bool is_stub(const Node& function);
/// The lines that a function starts with whatever its body: its signature and docstring. Empty for one on one line.
std::string_view signature_of(const SyntaxTree& tree, const Node& function);

/// The lines that a node is on.
Chunk lines_of(const SyntaxTree& tree, const Node& node);
std::string_view text_of_lines(const SyntaxTree& tree, Chunk lines);
/// The first of the comments and decorators that stand directly above a line, or that line.
size_t preface_start(const SyntaxTree& tree, size_t line);

}  // namespace pipit::coding
