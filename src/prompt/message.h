#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace pipit {

struct Message {
  enum class Role { system, user, assistant, tool };

  Role role;
  std::string content;
  /// Only for a model with native tools: the tool that an assistant calls, or whose message this is.
  std::string tool;
  /// An assistant's arguments for it, as JSON.
  std::string arguments;

  bool operator==(const Message&) const = default;
};

using Messages = std::vector<Message>;

/// The messages from `first` on, as `Message` in bindings/model.ts has them.
Json encode_messages(const Messages& messages, size_t first);

/// A cautious guess, for models whose tokenizer is not at hand.
size_t estimate_tokens(std::string_view text);
size_t estimate_tokens(const Messages& messages);

}  // namespace pipit
