#include "prompt/message.h"

#include <array>

#include "base/text.h"

namespace pipit {

Json encode_messages(const Messages& messages, size_t first) {
  constexpr std::array kRoles = {"system", "user", "assistant", "tool"};
  Json encoded = Json::array();
  int calls = 0;
  for (size_t i = 0; i < messages.size(); ++i) {
    const Message& message = messages[i];
    const bool is_result = message.role == Message::Role::tool;
    if (!message.tool.empty() && !is_result) ++calls;
    if (i < first) continue;
    Object object;
    object.set("role", kRoles.at(static_cast<size_t>(message.role))).set("content", message.content);
    // Nine letters and digits: Mistral's servers take no other id.
    const std::string id = concat({"call", std::to_string(10000 + calls)});
    if (is_result) {
      object.set("toolCallId", id).set("toolName", message.tool);
    } else if (!message.tool.empty()) {
      Json list;
      list.push_back(Object().set("id", id).set("name", message.tool).set("arguments", message.arguments).take());
      object.set("toolCalls", std::move(list));
    }
    encoded.push_back(object.take());
  }
  return encoded;
}

size_t estimate_tokens(std::string_view text) {
  // In twelfths of a token: three letters make one, a digit is often one, and so are two bytes of another script.
  size_t twelfths = 0;
  for (const char c : text) twelfths += is_digit(c) ? 12 : static_cast<unsigned char>(c) < 0x80 ? 4 : 6;
  return (twelfths + 11) / 12;
}

size_t estimate_tokens(const Messages& messages) {
  constexpr size_t kTurnMarkers = 6;
  size_t tokens = 0;
  for (const Message& message : messages) {
    tokens += kTurnMarkers + estimate_tokens(message.content) + estimate_tokens(message.arguments);
  }
  return tokens;
}

}  // namespace pipit
