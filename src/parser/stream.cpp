#include "parser/stream.h"

#include <algorithm>

#include "base/text.h"
#include "parser/prose.h"

namespace pipit {

using namespace parser;

namespace {

/// Enough text after a mark to tell any tag or label from prose.
constexpr size_t kLookahead = 24;
/// The same for a model's own tokens, such as `<|start|>`, which come in longer runs.
constexpr size_t kTokenLookahead = 64;
/// The most that can belong to a call before the mark that gives it away.
constexpr size_t kLookback = kMaxToolNameBytes + 64;

bool is_wide(char c) { return static_cast<unsigned char>(c) >= 0x80; }

bool may_precede_call(char c) { return is_space(c) || c == '`' || c == '*' || c == '[' || c == '<'; }

}  // namespace

ReplyStream::ReplyStream(Tools tools) : tools_(tools) {
  has_wide_names_ =
      std::ranges::any_of(tools, [](const Tool& tool) { return std::ranges::any_of(tool.name, is_wide); });
}

ReplyStream::Shown ReplyStream::push(std::string_view piece) {
  follow_object(piece);
  Shown shown;
  if (text_.size() > kMaxReplyBytes) mode_ = Mode::held;
  if (mode_ != Mode::held) text_ += piece;
  for (bool goes_on = text_.size() >= retry_at_; goes_on && mode_ != Mode::held;) {
    goes_on = mode_ == Mode::opening ? open() : mode_ == Mode::answer ? scan_answer(shown) : scan_reasoning(shown);
  }
  return shown;
}

bool ReplyStream::has_whole_object() const { return brace_ == Brace::closed; }

void ReplyStream::follow_object(std::string_view piece) {
  for (const char c : piece) {
    if (brace_ == Brace::before && !is_space(c)) brace_ = c == '{' ? Brace::inside : Brace::absent;
    if (brace_ == Brace::escaped) {
      brace_ = Brace::in_string;
    } else if (brace_ == Brace::in_string) {
      brace_ = c == '\\' ? Brace::escaped : c == '"' ? Brace::inside : brace_;
    } else if (brace_ == Brace::inside) {
      depth_ += c == '{' ? 1 : 0;
      if (c == '"') brace_ = Brace::in_string;
      if (c == '}' && --depth_ == 0) brace_ = Brace::closed;
    }
  }
}

bool ReplyStream::open() {
  Cursor in{text_, scanned_};
  in.skip_space();
  scanned_ = shown_ = around_.floor = in.at;
  const std::string_view start = in.rest().substr(0, kLookback);
  const size_t first_word = skip_decoration(start, 0);
  // The first word may be a label, or a tool that does not exist.
  const bool is_word_whole = !std::ranges::all_of(start.substr(first_word), is_word_byte);
  if (start.size() < kLookback &&
      (!is_word_whole || (start.size() < kLookahead && (may_mark_attempt(start.back()) || start.back() == '*')))) {
    return false;
  }
  around_.opening = in.at + first_word;
  // gpt-oss may name its tool before any marker.
  if (in.sees("to=")) {
    mode_ = Mode::held;
    return false;
  }
  mode_ = take_label(in, "thought") ? Mode::thought_line : Mode::answer;
  if (mode_ == Mode::thought_line) {
    scanned_ = shown_ = in.at;
    closer_ = "\n";
  }
  return true;
}

bool ReplyStream::scan_answer(Shown& shown) {
  while (scanned_ < text_.size() && !may_mark_attempt(text_[scanned_])) ++scanned_;
  release(safe_end(scanned_), shown.text);
  has_shown_text_ = has_shown_text_ || !shown.text.empty();
  const Cursor in{text_, scanned_};
  const size_t needed = in.sees("<|") || in.sees("<｜") ? kTokenLookahead : kLookahead;
  return scanned_ + needed <= text_.size() && scan_mark(shown);
}

bool ReplyStream::scan_mark(Shown& shown) {
  const Cursor in{text_, scanned_};
  if (const auto tags = sees_reasoning_opener(in)) {
    if (has_shown_text_ || !trim(text_.substr(shown_, scanned_ - shown_)).empty()) release(scanned_, shown.text);
    has_shown_text_ = has_shown_text_ || !shown.text.empty();
    scanned_ = shown_ = scanned_ + tags->opener.size();
    closer_ = tags->closer;
    mode_ = Mode::reasoning;
    return true;
  }
  if (const auto tags = sees_reasoning_closer(in)) {
    // The prompt had opened the reasoning, which could not be known until now.
    scanned_ += tags->closer.size();
    mode_ = Mode::opening;
    return true;
  }
  // The tool's name may not have arrived in full, so any `Action:` line counts.
  around_.has_thought = true;
  around_.allows_untagged = scanned_ >= unreadable_until_;
  const std::optional<Attempt> attempt = read_attempt(text_, scanned_, tools_, around_);
  const bool is_data = attempt && attempt->form == Attempt::Form::data;
  if (is_data && attempt->in.at + kLookahead > text_.size()) {
    retry_at_ = text_.size() + (text_.size() - scanned_) / 4;
    return false;
  }
  if ((attempt && !is_data) || (in.sees("[action") && !is_word_byte(text_[scanned_ + 7]))) mode_ = Mode::held;
  if (is_data && attempt->in.failed()) unreadable_until_ = attempt->in.at;
  scanned_ = is_data && !attempt->in.failed() ? attempt->in.at : scanned_ + 1;
  return true;
}

bool ReplyStream::scan_reasoning(Shown& shown) {
  const size_t end = find_tag({text_, scanned_}, closer_);
  if (end == text_.size()) {
    // The last few bytes may be the start of the closing tag.
    scanned_ = std::max(scanned_, end - std::min(end, closer_.size() - 1));
    release(head(text_, std::min(scanned_, end - 1)).size(), shown.reasoning);
    return false;
  }
  release(end, shown.reasoning);
  scanned_ = shown_ = around_.floor = end + closer_.size();
  mode_ = mode_ == Mode::thought_line ? Mode::held : has_shown_text_ ? Mode::answer : Mode::opening;
  return true;
}

size_t ReplyStream::safe_end(size_t end) const {
  const size_t floor = std::max(shown_, end - std::min(end, kLookback));
  const auto back_over = [&](size_t at, auto is_held) {
    while (at > floor && is_held(text_[at - 1])) --at;
    return at;
  };
  const auto is_name = [&](char c) { return c == '*' || (is_tool_name_byte(c) && (has_wide_names_ || !is_wide(c))); };
  end = back_over(back_over(end, is_name), may_precede_call);
  // The fence that a call may stand in, with its language.
  const size_t language = back_over(end, is_word_byte);
  if (std::string_view(text_).substr(0, language).ends_with(kFence)) end = back_over(language, may_precede_call);
  if (end < text_.size()) return head(text_, end).size();

  // The last character may have arrived only in part.
  const size_t last = head(text_, end - 1).size();
  size_t next = last;
  return next_character(text_, next) == U'\uFFFD' ? last : end;
}

void ReplyStream::release(size_t end, std::string& into) {
  if (end <= shown_) return;
  into.append(text_, shown_, end - shown_);
  shown_ = end;
}

}  // namespace pipit
