#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schema/tool.h"

namespace pipit {

/// A longer reply is broken. A file of 1 MiB fits even if every byte of it is escaped.
inline constexpr size_t kMaxReplyBytes = size_t{8} << 20U;

/// What a model's reply means.
struct Reply {
  enum class State { call, chat, broken };

  State state = State::chat;
  /// For a call: every tool exists, and all arguments are valid.
  std::vector<ToolCall> calls;
  /// For chat, the answer without its reasoning. It is empty when the reply only says "no call", as `[]` does.
  std::string text;
  /// Reasoning, a `thought` member, a `Thought:` line, or the prose around a call.
  std::string thought;
  std::vector<std::string> repairs;
  /// For a broken reply: the exact fault, in words for the model. The caller adds the form that it wants.
  std::string hint;
};

struct ParseOptions {
  bool repair = true;
  /// The model stopped at its token limit.
  bool cut_off = false;
};

/// Reads a reply in any known form. Bad text is a state, never an exception.
Reply parse_reply(std::string_view text, Tools tools, const ParseOptions& options = {});

/// A call that a server reported apart from the text.
struct NativeCall {
  std::string name;
  std::string arguments;
};

/// Repairs and checks such calls as `parse_reply` does those in text.
Reply parse_native_calls(std::span<const NativeCall> calls, Tools tools, const ParseOptions& options = {});

}  // namespace pipit
