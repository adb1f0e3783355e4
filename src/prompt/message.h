#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schema/tool.h"

namespace pipit {

struct Message {
  enum class Role { system, user, assistant, tool };

  Role role;
  std::string content;
  /// Only for a model with native tools: the call that an assistant makes, or that a tool's message answers.
  std::optional<ToolCall> call;
};

using Messages = std::vector<Message>;

/// The messages as `Message` in bindings/model.ts has them.
Json encode_messages(const Messages& messages);

/// A cautious guess, for models whose tokenizer is not at hand.
size_t estimate_tokens(std::string_view text);
size_t estimate_tokens(const Messages& messages);

}  // namespace pipit
