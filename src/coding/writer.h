#pragma once

#include <map>
#include <string>

#include "coding/edit.h"
#include "coding/reader.h"
#include "coding/tester.h"
#include "coding/words.h"

namespace pipit::coding {

/// The tools that change files, and everything that must hold before they do.
class Writer {
 public:
  /// Reads the options `task` and `editTests`.
  Writer(Project& project, Reader& reader, Recorder& recorder, Tester& tester, const Json& options);

  Task<ToolResult> write_file(std::string path, std::string content);
  Task<ToolResult> edit_file(std::string path, Edit edit);

  /// What a checker said of each written file that one knew: empty for one that is sound.
  const std::map<std::string, std::string>& syntax() const { return syntax_; }

 private:
  struct Change {
    std::string_view tool;
    std::string path;
    Contents before;
    std::string after;
  };

  /// The file as it is, if it may be written.
  Task<Result<Change>> open(std::string_view tool, std::string path);
  Task<ToolResult> apply(Change change);
  Task<> prepare();
  Task<std::string> check_syntax(const Change& change);

  Project& project_;
  Reader& reader_;
  Recorder& recorder_;
  Tester& tester_;
  std::string task_;
  bool may_edit_tests_;
  /// Every state that the files have been in.
  Names states_ = {""};
  /// For each file, its latest edit and what that made of it.
  std::map<std::string, std::string> latest_edits_;
  std::map<std::string, std::string> syntax_;
};

}  // namespace pipit::coding
