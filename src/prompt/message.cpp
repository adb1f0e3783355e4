#include "prompt/message.h"

#include <array>

#include "base/text.h"

namespace pipit {

Json encode_messages(const Messages& messages, size_t first) {
  constexpr std::array kRoles = {"system", "user", "assistant", "tool"};
  // Nine letters and digits: Mistral's servers take no other id.
  const auto id_of = [](size_t number) { return concat({"call", std::to_string(10001 + number)}); };
  Json encoded = Json::array();
  size_t results = 0;
  for (size_t i = 0; i < messages.size(); ++i) {
    const Message& message = messages[i];
    const bool is_result = message.role == Message::Role::tool;
    const size_t number = is_result ? results++ : results;
    if (i < first) continue;
    Object object;
    object.set("role", kRoles.at(static_cast<size_t>(message.role))).set("content", message.content);
    if (is_result) object.set("toolCallId", id_of(number)).set("toolName", message.tool);
    Json calls;
    for (const auto& [tool, arguments] : message.calls) {
      calls.push_back(Object().set("id", id_of(number + calls.size())).set("name", tool).set("arguments", arguments));
    }
    if (!calls.is_null()) object.set("toolCalls", std::move(calls));
    if (!message.opaque.empty()) object.set("opaque", message.opaque);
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
    tokens += kTurnMarkers + estimate_tokens(message.content);
    for (const Message::Call& call : message.calls) tokens += estimate_tokens(call.arguments);
  }
  return tokens;
}

}  // namespace pipit
