#pragma once

#include <string>
#include <vector>

#include "coding/bytes.h"

namespace pipit::coding {

/// One statement, with all that is indented under it. Its parts, in order, are its exact text.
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

/// Reads a text's layout from its indentation. It is for what a parser cannot take: a model's fragments, settings
/// files, and the guards, which must also hold for code that does not compile and where no grammar can be loaded.
Blocks outline(std::string_view text);
std::string text_of_blocks(const Blocks& blocks);

/// The same code, with its first line at `indent`.
std::string indented(std::string_view code, std::string_view indent);

/// The index of the block with this name, or the number of blocks.
size_t find_block(const Blocks& blocks, std::string_view name);

}  // namespace pipit::coding
