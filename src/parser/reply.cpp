// Divides a reply into reasoning, prose and attempts, and decides which attempts were meant as calls.
#include "parser/reply.h"

#include <algorithm>

#include "base/text.h"
#include "parser/attempt.h"
#include "parser/prose.h"

namespace pipit {
namespace {

using Form = Attempt::Form;

constexpr std::string_view kDraftHint =
    "Your call is inside your reasoning, where it cannot run. Write it after the reasoning, or answer in plain words.";

void add_paragraph(std::string& text, std::string_view paragraph) {
  if (!paragraph.empty()) text.append(text.empty() ? "" : "\n").append(paragraph);
}

/// One pass over a reply. Calls are stepped over whole, so a marker inside an argument is only text.
class Scan {
 public:
  Scan(std::string_view text, const Toolbox& tools, const ParseOptions& options, bool inside_reasoning)
      : text_(text), tools_(tools), options_(options), inside_reasoning_(inside_reasoning) {
    around_.cut_off = options.cut_off;
    start_answer(0);
    for (size_t at = around_.floor; at < text_.size();) at = may_mark_attempt(text_[at]) ? step(at) : at + 1;
    add_prose(text_.size());
    end_run(text_.size());
  }

  Reply reply() {
    if (has_open_reasoning_ && calls_.empty()) {
      return broken_reply("Your reply was cut off inside its reasoning. Think more briefly, then call a tool or answer.");
    }
    Reply reply = calls_.empty() ? without_calls() : settle(calls_, tools_, options_);
    if (reply.state == Reply::State::chat && !calls_.empty()) reply.text = trim_decoration(beside_calls());
    for (const std::string_view block : reasoning_) add_paragraph(reply.thought, trim(block));
    add_paragraph(reply.thought, thought_);
    if (reply.state != Reply::State::call) return reply;
    add_paragraph(reply.thought, beside_calls());
    for (const Attempt& attempt : calls_) add_paragraph(reply.thought, attempt.thought);
    return reply;
  }

 private:
  void start_answer(size_t at) {
    prose_from_ = around_.floor = at;
    if (has_prose_ || !calls_.empty()) return;
    Cursor in{text_, at};
    in.skip_space();
    prose_from_ = in.at;
    around_.opening = skip_decoration(text_, at);
    around_.has_thought = take_label(in, "thought");
    if (around_.has_thought) prose_from_ = in.at;
  }

  void add_prose(size_t end) {
    if (end <= prose_from_) return;
    prose_.push_back(text_.substr(prose_from_, end - prose_from_));
    has_prose_ = has_prose_ || !trim(prose_.back()).empty();
  }

  /// Handles the mark at `at`, and returns where to go on.
  size_t step(size_t at) {
    const Cursor in{text_, at};
    if (const ReasoningTags* tags = inside_reasoning_ ? nullptr : sees_reasoning_opener(in)) {
      return read_reasoning(at, *tags);
    }
    if (const ReasoningTags* tags = inside_reasoning_ || !reasoning_.empty() ? nullptr : sees_reasoning_closer(in)) {
      return discard_as_reasoning(at, at + tags->closer.size());
    }
    if (call_count_ > kMaxCalls || at >= invented_from_) return at + 1;
    around_.allows_untagged = at >= unreadable_until_;
    around_.allows_text_form = !in_fence_ || fence_at_ <= around_.opening;
    if (std::optional<Attempt> attempt = read_attempt(text_, at, tools_, around_)) return add(std::move(*attempt), at);
    if (!in.sees(kFence) || !starts_line(text_, at)) return at + 1;
    in_fence_ = !in_fence_;
    fence_at_ = at;
    return at + kFence.size();
  }

  size_t read_reasoning(size_t at, const ReasoningTags& tags) {
    const size_t start = at + tags.opener.size();
    const size_t end = is_drafting_ ? text_.size() : find_tag({text_, start}, tags.closer);
    if (end == text_.size() && !starts_line(text_, at)) {
      // A sentence may only mention the tag. It stays prose, but nothing after it runs.
      is_drafting_ = true;
      return start;
    }
    add_prose(at);
    end_run(at);
    reasoning_.push_back(text_.substr(start, end - start));
    has_open_reasoning_ = end == text_.size();
    start_answer(std::min(end + tags.closer.size(), text_.size()));
    return around_.floor;
  }

  /// Some templates open the reasoning in the prompt, so a closing tag makes all before it a draft.
  size_t discard_as_reasoning(size_t end, size_t after) {
    reasoning_.push_back(text_.substr(0, end));
    calls_.clear();
    run_.clear();
    prose_.clear();
    data_.reset();
    call_count_ = 0;
    invented_from_ = std::string_view::npos;
    has_prose_ = in_fence_ = is_drafting_ = is_followed_by_prose_ = false;
    start_answer(after);
    return after;
  }

  size_t add(Attempt attempt, size_t at) {
    const size_t end = std::max(attempt.in.at, at + 1);
    const bool is_tagged = attempt.form == Form::tagged;
    if (!run_.empty() && skip_decoration(text_, run_.back().in.at) < attempt.begin) end_run(attempt.begin);
    if (is_tagged && is_drafting_) {
      has_draft_ = true;
    } else if (is_tagged) {
      end_run(attempt.begin);
      keep(std::move(attempt));
    } else if (attempt.form == Form::data || !is_meant(attempt)) {
      const bool is_unreadable = attempt.in.failed();
      if (attempt.form == Form::data && attempt.begin <= around_.opening) data_ = std::move(attempt);
      if (is_unreadable) {
        // It may have been a brace in a sentence, so tags inside it still count.
        unreadable_until_ = end;
        return at + 1;
      }
    } else if (run_.size() <= kMaxCalls) {
      run_.push_back(std::move(attempt));
    }
    around_.floor = end;
    return end;
  }

  void keep(Attempt attempt) {
    call_count_ += std::max<size_t>(1, attempt.drafts.size());
    // What follows a result that the model made up rests on that result.
    Cursor after{text_, attempt.in.at};
    after.skip_space();
    if (after.rest().starts_with("Observation:") || after.sees("[system observation")) invented_from_ = after.at;
    calls_.push_back(std::move(attempt));
  }

  bool opens_reply(const Attempt& attempt) const {
    return (run_.empty() ? attempt.begin : run_.front().begin) <= around_.opening;
  }

  /// Whether an untagged attempt would be a call if nothing followed it.
  bool is_meant(const Attempt& attempt) const {
    const Draft& draft = attempt.drafts.front();
    const bool is_offered = tools_.resolve(draft.name) != nullptr;
    const bool is_plain_function = attempt.form == Form::function;
    if (is_drafting_) return false;
    if (opens_reply(attempt)) {
      if (is_plain_function && attempt.in.failed() && !attempt.in.cut && attempt.has_bare_word) return false;
      return is_offered || !is_plain_function || (!in_fence_ && !draft.arguments.named.empty());
    }
    if (!is_offered || attempt.has_bare_word) return false;
    if (!run_.empty()) return true;
    // The last line of a program that is being shown.
    if (in_fence_ && fence_content() < attempt.begin) return false;
    if (trim(tail(text_.substr(0, attempt.begin), 4)).ends_with('=')) return false;
    // `name()` in a sentence is how prose refers to a function.
    const bool is_empty = draft.arguments.named.empty() && draft.arguments.positional.empty();
    const size_t before_quote = attempt.begin - (text_[attempt.begin - 1] == '`' ? 1 : 0);
    return !is_plain_function || !is_empty || starts_line(text_, before_quote) || !needs_arguments(draft);
  }

  bool needs_arguments(const Draft& draft) const {
    return !tools_.resolve(draft.name)->parameters.check(draft.arguments.named).empty();
  }

  size_t fence_content() const {
    if (fence_content_.first != fence_at_) fence_content_ = {fence_at_, skip_decoration(text_, fence_at_)};
    return fence_content_.second;
  }

  /// Keeps the untagged attempts in a row if nothing but decoration lies between them and `next`.
  void end_run(size_t next) {
    if (run_.empty()) return;
    const Attempt& last = run_.back();
    const bool opens = run_.front().begin <= around_.opening;
    Cursor after{text_, last.in.at};
    after.skip_space();
    const bool has_closing_tag = after.sees("</tool_call>");
    if (opens && last.form != Form::function) after.take(".");
    const bool is_adjacent = skip_decoration(text_, after.at) >= next;
    const bool is_last = next == text_.size() || opens;
    const bool is_garbled = last.in.failed() && (opens || (last.form == Form::json && next == text_.size() && ends_with_bracket()));
    if ((is_adjacent && is_last) || has_closing_tag || is_garbled) {
      for (Attempt& attempt : run_) keep(std::move(attempt));
    } else if (opens && run_.front().form != Form::function && text_.substr(0, run_.front().begin).find('`') == std::string_view::npos) {
      is_followed_by_prose_ = true;
    }
    run_.clear();
  }

  bool ends_with_bracket() const {
    const size_t last = text_.find_last_of("}]");
    return last != std::string_view::npos && skip_decoration(text_, last + 1) == text_.size();
  }

  std::string beside_calls() const {
    std::string prose;
    auto call = calls_.begin();
    for (const std::string_view piece : prose_) {
      size_t from = piece.data() - text_.data();
      const size_t to = std::max(from, std::min(from + piece.size(), invented_from_));
      for (; call != calls_.end() && call->begin < to; from = std::max(from, (call++)->in.at)) {
        if (call->begin > from) add_paragraph(prose, trim_decoration(text_.substr(from, call->begin - from)));
      }
      if (to > from) add_paragraph(prose, trim_decoration(text_.substr(from, to - from)));
    }
    return prose;
  }

  Reply without_calls() {
    const auto has_call = [&](std::string_view block) { return !Scan(block, tools_, {}, true).calls_.empty(); };
    if (has_draft_ || std::ranges::any_of(reasoning_, has_call)) return broken_reply(kDraftHint);
    if (is_followed_by_prose_) return broken_reply("Text follows your call, so it did not run. Send the call alone.");
    if (data_ && data_->in.cut) return broken_reply(kCutOffHint);
    if (data_ && skip_decoration(text_, data_->in.at) == text_.size()) {
      if (data_->data.is_array() && data_->data.empty()) return {};
      if (is_nameless_call(data_->data)) return broken_reply("The tool name is missing: you sent only its arguments.");
    }
    std::string text;
    for (const std::string_view piece : prose_) text += piece;
    return around_.has_thought ? final_answer(text) : Reply{.text = std::string(trim(text))};
  }

  bool is_nameless_call(const Json& value) const {
    return !members_of(value).empty() && std::ranges::any_of(tools_.all(), [&](const Tool& tool) {
      return !member(tool.parameters.json(), "required").empty() && tool.parameters.check_arguments(value).empty();
    });
  }

  Reply final_answer(std::string_view text) {
    for (Cursor line{text}; !line.done(); line.take_line()) {
      const size_t start = line.at;
      if (!take_label(line, "final answer") && !take_label(line, "answer")) continue;
      thought_ = trim(text.substr(0, start));
      return {.text = std::string(trim(line.rest()))};
    }
    return broken_reply(R"(Your reply has a "Thought:" but no "Action:" line.)");
  }

  std::string_view text_;
  const Toolbox& tools_;
  ParseOptions options_;
  bool inside_reasoning_;
  Surroundings around_;

  std::vector<std::string_view> reasoning_;
  /// The answer, in the pieces that reasoning leaves. Calls are still in it.
  std::vector<std::string_view> prose_;
  std::string thought_;
  std::vector<Attempt> calls_;
  /// Untagged attempts in a row, which are calls or not by what follows them.
  std::vector<Attempt> run_;
  /// JSON that opens the reply and is no call.
  std::optional<Attempt> data_;

  size_t prose_from_ = 0;
  size_t call_count_ = 0;
  size_t unreadable_until_ = 0;
  size_t invented_from_ = std::string_view::npos;
  size_t fence_at_ = 0;
  mutable std::pair<size_t, size_t> fence_content_{std::string_view::npos, 0};
  bool in_fence_ = false;
  bool has_prose_ = false;
  bool has_open_reasoning_ = false;
  bool is_drafting_ = false;
  bool has_draft_ = false;
  bool is_followed_by_prose_ = false;
};

}  // namespace

Reply parse_reply(std::string_view text, Tools tools, const ParseOptions& options) {
  if (text.size() > kMaxReplyBytes) return broken_reply(kTooLongHint);
  const Toolbox toolbox(tools);
  return Scan(text, toolbox, options, false).reply();
}

}  // namespace pipit
