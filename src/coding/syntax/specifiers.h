#pragma once

#include <optional>
#include <string>

#include "coding/words.h"

namespace pipit::coding {

// How an import is spelt once a file has moved, in the style that it had. Each gives nothing if no spelling is sure.

struct FileMove {
  std::string from;
  std::string to;

  std::string after(std::string_view path) const { return std::string(path == from ? to : path); }
};

/// `paths` are the project's, before the move.
std::optional<std::string> respelt(std::string_view specifier, std::string_view importer, const FileMove& move,
                                   const Names& paths);

}  // namespace pipit::coding
