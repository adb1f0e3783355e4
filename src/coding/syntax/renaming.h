#pragma once

#include <string>
#include <vector>

#include "base/result.h"

namespace pipit::coding {

struct Renaming {
  std::string from;
  std::string to;
  /// The class or module that the name is in, and the file that defines it. Either may be empty.
  std::string owner;
  std::string path;
};

/// Whether an order has the verb of a rename where its language puts one.
bool orders_rename(std::string_view order);

/// Reads an order such as "Rename the method Store.get in store.py to fetch, and SIZE to WIDTH". It fails on any word
/// that it cannot place, so that none is passed over. `paths` are the project's.
Result<std::vector<Renaming>> read_renamings(std::string_view order, const std::vector<std::string>& paths);

}  // namespace pipit::coding
