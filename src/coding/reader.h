#pragma once

#include <map>
#include <string>

#include "coding/project.h"

namespace pipit::coding {

/// The tools that look at files. It remembers what the model has been shown.
class Reader {
 public:
  /// `page_bytes` is the most that one observation may hold.
  Reader(Project& project, size_t page_bytes) : project_(project), page_bytes_(page_bytes) {}

  Task<ToolResult> list_files(std::string path);
  /// Lines count from 1, and zero leaves an end open.
  Task<ToolResult> read_file(std::string path, int first, int last);
  Task<ToolResult> grep(std::string pattern, std::string path);

  enum class Sight { partial, outdated, whole };
  /// How much of a file that now holds `bytes` the model has seen.
  Sight sight_of(const std::string& path, std::string_view bytes) const;
  /// The model knows these bytes, since it wrote them.
  void know(const std::string& path, std::string_view bytes);
  /// The model no longer has what `read_file` gave for this path.
  void forget(const std::string& given_path);
  /// The file was edited without the model having seen all of it.
  void lose_sight(const std::string& path) { seen_.erase(path); }

 private:
  struct Seen {
    std::string fingerprint;
    /// A mark for each line that has not been shown in full.
    std::string unseen;
  };

  Task<Result<Scope>> scope_of(std::string path);

  Project& project_;
  size_t page_bytes_;
  std::map<std::string, Seen> seen_;
  /// Where each path that the model read by led.
  std::map<std::string, std::string> real_paths_;
};

}  // namespace pipit::coding
