#pragma once

#include <string>
#include <vector>

#include "coding/bytes.h"

namespace pipit::coding {

/// One statement of Python or JavaScript, with all that is indented under it. Its parts, in order, are its exact text.
struct Block {
  enum class Kind { statement, import, definition };

  /// Blank lines, and then comments and decorators.
  std::string gap;
  std::string preface;
  /// For a class, only what comes before its first member.
  std::string code;
  std::vector<Block> members;
  std::string closer;

  Kind kind = Kind::statement;
  /// What a definition defines. For anything else, the first line.
  std::string name;
  /// Where the code starts and the block ends, counted from zero.
  size_t start = 0;
  size_t end = 0;

  bool is_definition() const { return kind == Kind::definition; }
  /// Without the gap.
  std::string text() const;
};

using Blocks = std::vector<Block>;

/// Reads a text's structure from its indentation. That needs no parser, and holds for code that does not compile.
Blocks outline(std::string_view text);
std::string text_of_blocks(const Blocks& blocks);

/// The index of the block with this name, or the number of blocks.
size_t find_block(const Blocks& blocks, std::string_view name);

}  // namespace pipit::coding
