#pragma once

#include <optional>
#include <string>

#include "coding/focus.h"

namespace pipit::coding {

/// As much of a file as a small model should be shown.
struct Excerpt {
  std::string text;
  /// The lines that it is taken from.
  Chunk lines;
  bool is_whole = false;
  /// It is those lines exactly, cut with no regard for structure, so a reply takes their place.
  bool is_window = false;
};

/// The whole file if that fits in `max_bytes`. Otherwise its imports and likeliest parts, or lines around the
/// likeliest.
Excerpt excerpt_of(const SourceFile& file, std::string_view clues, size_t max_bytes);
/// A file's imports, and as many of the parts that bear on `best` as fit.
Excerpt excerpt_around(const SourceFile& file, const Part& best, size_t max_bytes, bool shows_best);

}  // namespace pipit::coding
