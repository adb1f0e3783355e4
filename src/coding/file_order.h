#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pipit::coding {

struct FileOrder {
  std::string path;
  /// Empty for a deletion.
  std::string to;
};

/// Reads "Delete old.py", "Move a.py to lib/" or "Rename a.py to b.py", and nothing that says more. `paths` are the
/// project's.
std::optional<FileOrder> read_file_order(std::string_view order, const std::vector<std::string>& paths = {});

}  // namespace pipit::coding
