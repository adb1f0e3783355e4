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
  Writer(Project& project, Reader& reader, Recorder& recorder, Tester& tester, given::CodingInput options);

  /// A try is approved, guarded and journalled as any write is. It sends no event, and its caller takes it back.
  Task<ToolResult> write_file(std::string path, std::string content, bool is_try = false);
  Task<ToolResult> edit_file(std::string path, Edit edit, bool is_try = false);
  Task<ToolResult> delete_file(std::string path);
  Task<ToolResult> move_file(std::string path, std::string to);
  /// Takes a checkpoint and tests the project, unless that is done. Nothing may change a file before it.
  Task<> prepare();

  /// Takes an attempt back, with no step and no approval: the file gets contents that it had earlier in the run.
  Task<bool> withdraw(std::string path, Contents earlier, bool is_try = false);

  /// Whether changing an existing test is allowed, or someone can be asked.
  bool may_change_tests() const { return edits_tests_ || project_.has_approver(); }
  /// Whether giving the file these bytes, as they are shown, would change an existing test.
  Task<bool> is_test_change(std::string path, std::string before, std::string after);
  /// The plain text that a written file had before the run.
  const std::string& original_of(const std::string& path) { return originals_[path]; }
  /// The tests that were to be changed, and were not for want of permission.
  const Names& refused_tests() const { return refused_tests_; }

  /// What a checker said of each written file that one knew: empty for one that is sound.
  const std::map<std::string, std::string>& syntax() const { return syntax_; }

 private:
  struct Change {
    std::string_view tool;
    std::string path;
    Contents before;
    /// The model sees and writes a file with its secrets masked.
    std::string shown_before;
    std::string shown_after;
    Contents after;
    int mode = 0;
    bool is_try = false;
    /// Reports it, once it is made.
    Json event;
  };

  /// The file as it is, if it may be written.
  Task<Result<Change>> open(std::string_view tool, std::string path);
  /// That, if it is text.
  Task<Result<Change>> open_text(std::string_view tool, std::string path);
  /// That, if it is there under its own name and may be shown.
  Task<Result<Change>> open_whole(std::string_view tool, std::string path);
  /// Makes a change to a file's text, as it is shown.
  Task<ToolResult> rewrite(Change change);
  /// Makes all of these changes, or none. `done` is the result's text.
  Task<ToolResult> apply(std::vector<Change> changes, std::string done);
  /// Why the change may not be made, if so.
  Task<std::optional<ToolResult>> objection(Change& change);
  Task<std::optional<ToolResult>> make(const Change& change);
  Task<std::string> check_syntax(std::string path, Contents before, std::string after);

  Project& project_;
  Reader& reader_;
  Recorder& recorder_;
  Tester& tester_;
  bool edits_tests_;
  Names refused_tests_;
  /// The diffs of the tries that were approved, which need not be again when one of them is kept.
  Names approved_tries_;
  /// The text of each written file as the run found it.
  std::map<std::string, std::string> originals_;
  /// Every state that the files have been in.
  Names states_ = {""};
  /// For each file, its latest edit and what that made of it.
  std::map<std::string, std::string> latest_edits_;
  std::map<std::string, std::string> syntax_;
};

}  // namespace pipit::coding
