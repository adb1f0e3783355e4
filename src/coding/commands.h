#pragma once

#include <string>
#include <vector>

#include "coding/writer.h"

namespace pipit::coding {

/// The `run_command` tool. A command runs only if the caller's list allows it, or the caller is asked and agrees.
class Commands {
 public:
  /// `timeout` is in milliseconds.
  Commands(Project& project, Recorder& recorder, Writer& writer, double timeout, given::CodingInput options);

  bool is_possible() const { return is_possible_; }
  /// A sentence that tells the model of the list, if there is one.
  std::string describe_allowed() const;

  Task<ToolResult> run(std::string line);
  /// Whether a command that has this word has ended well.
  bool has_run(std::string_view word) const { return has_name(succeeded_, word); }

 private:
  using Words = std::vector<std::string>;

  Task<bool> is_allowed(Words words);
  Task<bool> is_harmless(std::string argument);

  Project& project_;
  Recorder& recorder_;
  Writer& writer_;
  const double timeout_;
  const std::vector<std::string> allowed_;
  const bool asks_;
  const bool is_possible_;
  std::string succeeded_;
};

}  // namespace pipit::coding
