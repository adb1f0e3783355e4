#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pipit::coding {

struct FileOrder {
  std::string path;
  /// Empty for a deletion.
  std::string to;
  /// False when the order is about the file itself, and says more than can be followed.
  bool is_clear = true;
};

/// Reads "Delete old.py", "Move a.py to lib/" or "Rename a.py to b.py". `paths` are the project's.
std::optional<FileOrder> read_file_order(std::string_view order, const std::vector<std::string>& paths = {});

/// Repeats an order for each file of a list, so that "Move a.py", " and b.py to lib/" become two whole orders.
std::vector<std::string> with_one_file_each(const std::vector<std::string_view>& clauses);

}  // namespace pipit::coding
