#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace pipit::coding {

/// A file's whole text, and what is to take its place.
struct Rewrite {
  std::string path;
  std::string before;
  std::string after;
};

/// Replaces the one place where `old_text` is. Only those bytes change. When it is nowhere as written, it may match
/// whole lines that differ in white space, and the new text then takes the file's indentation.
Result<std::string> apply_edit(std::string_view bytes, std::string_view old_text, std::string_view new_text);

/// The bytes of a file whose whole text becomes `content`. It keeps its BOM and its line endings.
Result<std::string> overwrite(std::string_view bytes, std::string_view content);

struct Edit {
  std::string old_text;
  std::string new_text;
};

/// The fewest whole lines that `apply_edit` needs to turn one plain text, which is not blank, into another.
Edit edit_between(std::string_view before, std::string_view after);

}  // namespace pipit::coding
