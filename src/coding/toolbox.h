#pragma once

#include "coding/code_index.h"
#include "coding/commands.h"
#include "coding/project_notes.h"
#include "coding/writer.h"
#include "schema/tool.h"

namespace pipit::coding {

/// The coding tools of one run, and what they share. `finish` is listed here, and is the caller's to carry out.
class CodingTools {
 public:
  /// `options` is the input of a run, and must outlive this. `page_bytes` bounds one observation.
  CodingTools(Host& host, given::CodingInput options, size_t page_bytes);

  /// Settles which tools are allowed and configured.
  Task<> open();
  const std::vector<Tool>& offered() const { return offered_; }
  bool offers(std::string_view tool) const { return find_tool(offered_, tool) != nullptr; }

  Task<ToolResult> run(const ToolCall& call);

  Project project;
  Reader reader;
  Recorder recorder;
  Tester tester;
  Writer writer;
  Commands commands;
  ProjectNotes notes;
  /// What the latest `search_code` found.
  std::vector<Passage> hits;
  /// A `git_commit` has made a commit.
  bool has_committed = false;

 private:
  Task<ToolResult> search_code(std::string query);
  Task<ToolResult> start(const ToolCall& call);

  given::CodingInput options_;
  size_t page_bytes_;
  std::vector<Tool> offered_;
};

}  // namespace pipit::coding
