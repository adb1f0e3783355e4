#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace pipit {

struct Message {
  enum class Role { system, user, assistant, tool };

  struct Call {
    std::string tool;
    /// As JSON.
    std::string arguments;

    bool operator==(const Call&) const = default;
  };

  Role role;
  std::string content;
  /// Only for a model whose server or chat template has the role: the tool whose message this is.
  std::string tool;
  /// Only for such a model: an assistant's calls. A tool's message follows for each, in order.
  std::vector<Call> calls;
  /// What the provider sent with an assistant's message, and wants back.
  std::string opaque;

  bool operator==(const Message&) const = default;
};

using Messages = std::vector<Message>;

/// A cautious guess, for models whose tokenizer is not at hand.
size_t estimate_tokens(std::string_view text);
size_t estimate_tokens(const Messages& messages);

}  // namespace pipit
