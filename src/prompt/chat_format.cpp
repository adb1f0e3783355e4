#include "prompt/chat_format.h"

#include <array>

#include "base/error.h"
#include "base/text.h"

namespace pipit {
namespace {

constexpr ChatFormat kPlain{"", "", "", "User: ", "Assistant: ", "\n\n"};
constexpr std::array<ChatFormat, 3> kTemplates{{
    {"gemma", "", "", "<start_of_turn>user\n", "<start_of_turn>model\n", "<end_of_turn>\n"},
    {"llama3", "<|begin_of_text|>", "<|start_header_id|>system<|end_header_id|>\n\n",
     "<|start_header_id|>user<|end_header_id|>\n\n", "<|start_header_id|>assistant<|end_header_id|>\n\n", "<|eot_id|>"},
    {"chatml", "", "<|im_start|>system\n", "<|im_start|>user\n", "<|im_start|>assistant\n", "<|im_end|>\n"},
}};

/// Whether `text` starts with something that a tokenizer could take for a control token.
bool starts_with_marker(std::string_view text) {
  for (const std::string_view marker : {"<start_of_turn>", "<end_of_turn>", "<bos>", "<eos>"}) {
    if (text.starts_with(marker)) return true;
  }
  if (!text.starts_with("<|")) return false;
  size_t end = 2;
  while (end < text.size() && (is_letter(text[end]) || is_digit(text[end]) || text[end] == '_')) ++end;
  return text.substr(end).starts_with("|>");
}

/// A space after the first character leaves the text readable, and no longer a marker.
std::string defuse(std::string_view text, const ChatFormat& format) {
  const char opener = format.is_plain() ? '\n' : '<';
  std::string safe;
  for (size_t at = text.find(opener); at != std::string_view::npos; at = text.find(opener)) {
    const std::string_view line = text.substr(at + 1);
    const bool is_marker = format.is_plain() ? line.starts_with("User:") || line.starts_with("Assistant:")
                                             : starts_with_marker(text.substr(at));
    safe.append(text.substr(0, at + 1)).append(is_marker ? " " : "");
    text = line;
  }
  return safe.append(text);
}

}  // namespace

std::string ChatFormat::render(const Messages& messages) const {
  std::string text(begin);
  bool turn_is_open = false;
  for (const Message& message : messages) {
    const bool is_system = message.role == Message::Role::system;
    const bool joins_user = is_system && system.empty() && !is_plain();
    const std::string_view opening = message.role == Message::Role::assistant ? assistant
                                     : is_system && !joins_user               ? system
                                                                              : user;
    text += concat({turn_is_open ? "" : opening, defuse(message.content, *this), joins_user ? "\n\n" : end});
    turn_is_open = joins_user;
  }
  return text.append(is_plain() ? trim(assistant) : assistant);
}

std::string ChatFormat::stop() const { return is_plain() ? "\nUser:" : std::string(trim(end)); }

const ChatFormat& read_chat_format(const Json& option) {
  if (option.is_null()) return kPlain;
  if (option.is_boolean()) return option.get<bool>() ? kTemplates.front() : kPlain;
  for (const ChatFormat& format : kTemplates) {
    if (option.is_string() && option.get_ref<const std::string&>() == format.name) return format;
  }
  fail("invalid-option",
       concat({"chatFormat is ", dump(option), R"(. Use "gemma", "llama3" or "chatml", or leave it out.)"}));
}

}  // namespace pipit
