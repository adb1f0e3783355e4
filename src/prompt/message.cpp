#include "prompt/message.h"

#include "base/text.h"

namespace pipit {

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
