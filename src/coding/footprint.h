#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coding/words.h"

namespace pipit::coding {

/// What a run's changes bear on.
class Footprint {
 public:
  /// Plain texts. A file that is not there is empty.
  void add(std::string_view path, std::string_view before, std::string_view after);

  /// `path` may be only the end of the file's.
  bool changes_file(std::string_view path) const;
  /// Whether a new line has its name, as an import of it does.
  bool refers_to_file(std::string_view path) const;
  /// Whether a definition of this name holds a changed line, or uses one that does.
  bool changes_definition(std::string_view name) const { return definitions_.contains(name); }
  /// That, or a changed line has the name.
  bool touches(std::string_view name) const;
  /// Whether the changes take the name out more often than they put it in.
  bool loses(std::string_view name) const;
  /// Whether new lines that have the name, or are in its definition, also have this number or text.
  bool sets(std::string_view name, std::string_view value) const;

 private:
  std::vector<std::string> paths_;
  Names definitions_;
  std::string removed_;
  std::string added_;
  /// Each added line, after the names of the definitions that hold it.
  std::vector<std::string> placed_lines_;
};

}  // namespace pipit::coding
