// gpt-oss's form, in which every message of a reply has a header that says what it is.
#pragma once

#include <optional>
#include <string_view>

#include "parser/cursor.h"

namespace pipit::parser {

/// Such as `<|start|>assistant<|channel|>commentary to=functions.dim <|constrain|>json<|message|>`.
struct Header {
  /// It starts before the first marker when the prompt wrote `<|start|>assistant` and the recipient came next.
  size_t begin = 0;
  /// After `<|message|>`, or at a fault.
  Cursor in;
  std::string_view channel;
  /// The tool, if the message is a call.
  std::string_view recipient;
};

/// The header whose first marker is at `at`.
std::optional<Header> read_header(std::string_view text, size_t at);

}  // namespace pipit::parser
