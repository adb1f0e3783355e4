#pragma once

#include <string>
#include <vector>

#include "prompt/message.h"

namespace pipit {

/// How messages become the one text that a callback is given.
struct ChatFormat {
  std::string_view name;
  std::string_view begin;
  /// What opens a turn. A format with no system turn puts that text in the first user's turn.
  std::string_view system, user, assistant;
  std::string_view end;

  bool is_plain() const { return name.empty(); }

  /// Ends with an open assistant's turn. The format's own markers inside the messages are defused.
  std::string render(const Messages& messages) const;
  /// What a model writes when its turn is over.
  std::string stop() const;
};

/// Reads the `chatFormat` option: a name, true for Gemma, or nothing for plain text. Throws for anything else.
const ChatFormat& read_chat_format(const Json& option);

}  // namespace pipit
