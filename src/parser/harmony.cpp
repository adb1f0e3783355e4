#include "parser/harmony.h"

#include "base/text.h"
#include "schema/tool.h"

namespace pipit::parser {
namespace {

constexpr std::string_view kRecipient = "to=";
/// A recipient, a channel and a type of content, with their markers.
constexpr int kMaxFields = 6;

size_t header_begin(std::string_view text, size_t at) {
  const std::string_view before = tail(text.substr(0, at), kMaxToolNameBytes);
  const size_t found = before.rfind(kRecipient);
  if (found == std::string_view::npos) return at;
  const size_t begin = at - before.size() + found;
  Cursor name{text, begin + kRecipient.size()};
  name.take_name();
  name.skip_any(" ");
  return name.at == at ? begin : at;
}

}  // namespace

std::optional<Header> read_header(std::string_view text, size_t at) {
  Cursor in{text, at};
  in.take("<|end|>");
  if (!in.take("<|start|>assistant")) {
    if (!in.sees("<|channel|>")) return std::nullopt;
    in.at = at = header_begin(text, in.at);
  }
  Header header{at};
  for (int field = 0; field < kMaxFields && !in.sees("<|message|>"); ++field) {
    if (in.take(kRecipient)) {
      header.recipient = in.take_name();
    } else if (in.take("<|channel|>")) {
      header.channel = in.take_name();
    } else if (!in.take("<|constrain|>")) {
      in.take_name();
    }
    in.skip_any(" ");
  }
  if (!in.take("<|message|>")) in.expected("<|message|>");
  header.in = std::move(in);
  return header;
}

}  // namespace pipit::parser
