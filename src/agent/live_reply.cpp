#include "agent/live_reply.h"

#include "base/text.h"
#include "effects/model_output.h"

namespace pipit {

LiveReply::LiveReply(Host& host, Tools tools, Expecting expecting)
    : host_(host), tools_(tools), expecting_(std::move(expecting)), stream_(tools) {}

bool LiveReply::push(std::string_view piece) {
  // Stopping at the brace itself would cost a well-behaved server its usage report and its connection.
  if (expecting_.one_object && stream_.has_whole_object()) return false;
  std::string whole;
  if (!expecting_.prefill.empty()) {
    constexpr size_t kEnoughToTell = 24;
    held_ += piece;
    if (held_.size() < kEnoughToTell || held_.find_first_of(" ,]\n", kEnoughToTell - 1) == std::string::npos) {
      return true;
    }
    whole = with_prefill(std::exchange(expecting_.prefill, {}), held_, tools_);
    piece = whole;
  }
  const ReplyStream::Shown shown = stream_.push(piece);
  if (!shown.reasoning.empty()) host_.emit(events::ReasoningDelta{.text = shown.reasoning});
  show(shown.text);
  if (!expecting_.answer_tool.empty()) follow_answer(piece);
  return true;
}

void LiveReply::follow_answer(std::string_view piece) {
  if (answer_ == Answer::maybe) {
    const std::string flat = concat({R"({"tool":")", expecting_.answer_tool, R"(","text":")"});
    const std::string bracket = concat({"[ACTION:", expecting_.answer_tool, R"(,ARGS:{"text":")"});
    for (; answer_ == Answer::maybe && !piece.empty(); piece.remove_prefix(1)) {
      if (!is_space(piece.front())) opening_ += piece.front();
      if (!flat.starts_with(opening_) && !bracket.starts_with(opening_)) answer_ = Answer::over;
      if (opening_ == flat || opening_ == bracket) answer_ = Answer::inside;
    }
  }
  if (answer_ != Answer::inside) return;

  undecoded_ += piece;
  size_t end = 0;
  while (end < undecoded_.size() && undecoded_[end] != '"') end += undecoded_[end] == '\\' ? 2 : 1;
  const std::optional<Json> text = parse_json(concat({"\"", std::string_view(undecoded_).substr(0, end), "\""}));
  // An escape that is still open gets a few more pieces. Anything else that is odd waits for the parser.
  constexpr size_t kLongestWait = 64;
  if (end < undecoded_.size() || (!text && end > kLongestWait)) answer_ = Answer::over;
  if (!text) return;
  show(text->get_ref<const std::string&>());
  undecoded_.clear();
}

void LiveReply::show(std::string_view text) {
  while (shown_.empty() && !text.empty() && is_space(text.front())) text.remove_prefix(1);
  if (text.empty()) return;
  shown_ += text;
  host_.emit(events::TextDelta{.text = text});
}

void LiveReply::finish(std::string_view answer) {
  if (answer.starts_with(shown_)) show(answer.substr(shown_.size()));
}

std::string with_prefill(std::string_view prefill, std::string_view text, Tools tools) {
  if (prefill.empty()) return std::string(text);
  const std::string_view reply = trim(text);
  size_t name_end = 0;
  while (name_end < reply.size() && !is_space(reply[name_end]) &&
         !std::string_view(",[]{}()<").contains(reply.substr(name_end, 1))) {
    ++name_end;
  }
  std::string_view rest = trim(reply.substr(name_end));
  const bool has_comma = rest.starts_with(',');
  if (has_comma) rest = trim(rest.substr(1));
  const bool frame_follows = rest.starts_with(']') || rest.starts_with("ARGS");
  const bool names_tool = find_tool(tools, reply.substr(0, name_end)) != nullptr &&
                          (rest.empty() || rest.starts_with('{') || rest.starts_with('(') || has_comma);
  return frame_follows || names_tool ? concat({prefill, text}) : std::string(text);
}

}  // namespace pipit
