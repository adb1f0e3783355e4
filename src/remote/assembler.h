#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "effects/remote_output.h"
#include "parser/stream.h"
#include "remote/arguments.h"
#include "remote/request.h"

namespace pipit::remote {

/// Builds a reply from the messages of one response: OpenAI's chunks or events, Ollama's lines, or a whole completion.
class Assembler {
 public:
  /// `request` and `names` outlive it. `wrapped` says that the text answers `strict_format`.
  Assembler(given::Outline request, const ToolNames& names, bool wrapped);

  void push(std::string_view message);
  /// Ends the reply at the text that is `ready`. Usage is still read.
  void stop();

  /// The text that can be shown. It only grows.
  std::string_view ready() const;
  /// Whether the reply is whole. Nothing else may be acted on.
  bool is_complete() const { return finished_ || stopped_; }
  /// Whether at most usage is still to come, and is not worth a long wait.
  bool is_ending() const { return closed_ || stopped_; }
  /// Whether more of the response would be wasted: it has failed, or runs on after the reply stopped.
  bool is_spent() const { return overran_ || !failure_.empty(); }
  /// The message that reported an error or could not be read, if there was one.
  const std::string& failure() const { return failure_; }

  /// For when the reply is complete. Its `opaque` is marked with `author`.
  results::GenerateReply reply(std::string_view author) const;

 private:
  struct Call {
    int index;
    std::string id;
    std::string name;
    StreamedArguments arguments;
    Json kept;
  };

  void read_chunk(const Json& chunk);
  void read_delta(const Json& delta);
  void read_finish(const std::string& reason);
  void read_usage(const Json& chunk);
  void add_text(const std::string& piece);
  void add_call_piece(const Json& piece);
  Call* call_continued_by(const Call& piece, std::string_view arguments);
  void report_failure(int status, std::string_view code, std::string_view message);
  void finish();

  given::Outline request_;
  const ToolNames& names_;
  std::vector<std::string> stops_;
  /// Watches for the end of a wrapped reply, which is shown only once it is unwrapped.
  std::optional<ReplyStream> wrapper_;
  std::string text_;
  std::string reasoning_;
  std::vector<Call> calls_;
  /// What goes back with the reply: members of its message, or else the items that it came as.
  Json kept_;
  Json items_;
  std::vector<std::string> warnings_;
  results::PartialUsage usage_;
  std::string failure_;
  bool finished_ = false;
  bool cut_off_ = false;
  bool stopped_ = false;
  bool closed_ = false;
  bool overran_ = false;
};

}  // namespace pipit::remote
