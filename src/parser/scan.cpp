#include "parser/scan.h"

#include <algorithm>

#include "base/text.h"
#include "parser/prose.h"

namespace pipit::parser {
namespace {

using Form = Attempt::Form;

/// Whether `at` follows `1. ` or `- ` at the start of a line, with or without code quotes.
bool is_list_item(std::string_view text, size_t at) {
  const std::string_view before = tail(text.substr(0, at), 12);
  const size_t newline = before.rfind('\n');
  if (newline == std::string_view::npos) return false;
  const std::string_view line = before.substr(newline + 1);
  return line.find_first_not_of("0123456789.-`* ") == std::string_view::npos &&
         (line.contains(". ") || line.contains("- "));
}

class Scanner {
 public:
  Scanner(std::string_view text, const Toolbox& tools, bool cut_off, bool reads_reasoning)
      : text_(text), tools_(tools), reads_reasoning_(reads_reasoning), around_{.cut_off = cut_off} {}

  Layout run() {
    for (size_t at = resume_answer(0); at < text_.size() && !layout_.has_too_many_calls;) {
      at = may_mark_attempt(text_[at]) ? step(at) : at + 1;
    }
    pause_answer(text_.size());
    return std::move(layout_);
  }

 private:
  size_t resume_answer(size_t at) {
    piece_from_ = around_.floor = at;
    if (has_answer_) return at;
    Cursor in{text_, at};
    in.skip_space();
    around_.opening = skip_decoration(text_, at);
    opens_as_code_ = text_.substr(at, around_.opening - at).contains("`");
    layout_.has_thought_label = around_.has_thought = take_label(in, "thought");
    return piece_from_ = in.at;
  }

  void pause_answer(size_t end) {
    end_run(end);
    if (end <= piece_from_) return;
    layout_.answer.push_back(text_.substr(piece_from_, end - piece_from_));
    has_answer_ = true;
  }

  /// Handles the mark at `at`, and returns where to go on.
  size_t step(size_t at) {
    const Cursor in{text_, at};
    if (reads_reasoning_) {
      if (const auto tags = sees_reasoning_opener(in)) return read_reasoning(at, *tags);
      if (const auto tags = sees_reasoning_closer(in)) return start_over(at, *tags);
    }
    if (at >= layout_.invented_from) return at + 1;
    around_.allows_untagged = at >= unreadable_until_;
    around_.allows_text_form = !in_fence_ || fence_content_ <= around_.opening;
    around_.in_fence = in_fence_;
    if (std::optional<Attempt> attempt = read_attempt(text_, at, tools_, around_)) return add(std::move(*attempt), at);
    if (!in.sees(kFence) || !starts_line(text_, at)) return at + 1;
    in_fence_ = !in_fence_;
    if (at >= fence_content_) fence_content_ = skip_decoration(text_, at);
    return at + kFence.size();
  }

  size_t read_reasoning(size_t at, const ReasoningTags& tags) {
    const size_t start = at + tags.opener.size();
    if (is_drafting_) return start;
    const size_t end = find_tag({text_, start}, tags.closer);
    const bool is_open = end == text_.size() && !tags.closer.empty();
    if (is_open && !starts_line(text_, at)) {
      // A sentence may only mention the tag. It stays prose, but nothing after it runs.
      is_drafting_ = true;
      return start;
    }
    pause_answer(at);
    layout_.reasoning.push_back(text_.substr(start, end - start));
    layout_.ends_in_reasoning = is_open;
    return resume_answer(std::min(end + tags.closer.size(), text_.size()));
  }

  /// Some templates open the reasoning in the prompt, so a closing tag makes all before it a draft.
  size_t start_over(size_t at, const ReasoningTags& tags) {
    layout_ = {.reasoning = {text_.substr(0, at)}};
    run_.clear();
    has_answer_ = in_fence_ = false;
    return resume_answer(at + tags.closer.size());
  }

  size_t add(Attempt attempt, size_t at) {
    const size_t end = std::max(attempt.in.at, at + 1);
    if (!run_.empty() && skip_decoration(text_, run_.back().in.at) < attempt.begin) end_run(attempt.begin);
    if (attempt.form == Form::tagged) {
      end_run(attempt.begin);
      note_invention(end);
      keep(std::move(attempt));
    } else if (attempt.form != Form::data && is_meant(attempt)) {
      note_invention(end);
      // One more than the limit is enough to refuse the run.
      if (run_.size() > kMaxCalls) run_.pop_back();
      run_.push_back(std::move(attempt));
    } else {
      // A fault may only mean a brace in a sentence, so tags still count there. In a string cut short they do not.
      const bool is_cut_short = attempt.in.cut && (attempt.form != Form::data || !attempt.data.empty());
      const bool is_prose = attempt.in.failed() && !is_cut_short;
      if (attempt.form == Form::data && attempt.begin <= around_.opening) layout_.data = std::move(attempt);
      if (is_prose) {
        unreadable_until_ = end;
        return at + 1;
      }
    }
    return around_.floor = end;
  }

  void note_invention(size_t call_end) {
    Cursor after{text_, call_end};
    after.skip_space();
    if (after.rest().starts_with("Observation:") || after.sees("[system observation")) layout_.invented_from = after.at;
  }

  void keep(Attempt attempt) {
    // Drafts count too, so that no reply is read more than a fixed number of times over.
    call_count_ += std::max<size_t>(1, attempt.drafts.size());
    layout_.has_too_many_calls = call_count_ > kMaxCalls;
    layout_.has_draft = is_drafting_;
    after_calls_ = skip_decoration(text_, attempt.in.at);
    if (!is_drafting_) layout_.calls.push_back(std::move(attempt));
  }

  /// Whether an untagged attempt would be a call if nothing followed it.
  bool is_meant(const Attempt& attempt) const {
    const Draft& draft = attempt.drafts.front();
    const Tool* tool = tools_.resolve(draft.name);
    const bool is_function = attempt.form == Form::function;
    if ((run_.empty() ? attempt : run_.front()).begin <= around_.opening) {
      const bool is_signature = attempt.has_bare_word && attempt.in.failed() && !attempt.in.cut;
      return !is_function || (!is_signature && (tool != nullptr || (!in_fence_ && !draft.arguments.named.empty())));
    }
    if (tool == nullptr || (attempt.has_bare_word && is_function && !attempt.in.cut)) return false;
    if (!run_.empty()) return true;
    // Prose after a call describes it, and must not run it again.
    return layout_.calls.empty() ? !is_shown(attempt, *tool) : attempt.begin <= after_calls_;
  }

  /// Whether the prose before an attempt presents it as a line of a program, an item in a list, or a mere name.
  bool is_shown(const Attempt& attempt, const Tool& tool) const {
    const std::string_view before = text_.substr(0, attempt.begin);
    if ((in_fence_ && fence_content_ < attempt.begin) || trim(tail(before, 4)).ends_with('=')) return true;
    if (attempt.form != Form::function || attempt.in.cut) return false;
    const Arguments& arguments = attempt.drafts.front().arguments;
    const bool is_empty = arguments.named.empty() && arguments.positional.empty();
    return is_list_item(text_, attempt.begin) || (is_empty && !tool.parameters.check(arguments.named).empty());
  }

  /// Keeps the untagged attempts in a row if they are the answer's end, or its start up to `next`.
  void end_run(size_t next) {
    if (run_.empty()) return;
    const Attempt& last = run_.back();
    const bool opens = run_.front().begin <= around_.opening;
    const bool is_at_end = next == text_.size();
    Cursor after{text_, last.in.at};
    after.skip_space();
    const bool has_closing_tag = after.sees("</tool_call>");
    if (opens) after.take(".");
    const bool is_adjacent =
        last.in.at >= next || skip_decoration(text_, after.at) >= next || layout_.invented_from < next;
    // After a fault, where the attempt would have ended is not known.
    const bool is_garbled =
        last.in.failed() && (opens || (is_at_end && last.form != Form::function && ends_with_bracket()));
    if ((is_adjacent && (is_at_end || opens)) || has_closing_tag || is_garbled) {
      for (Attempt& attempt : run_) keep(std::move(attempt));
    } else if (opens && !opens_as_code_ && run_.front().form != Form::function) {
      layout_.has_call_then_prose = last.form == Form::json || tools_.resolve(last.drafts.front().name) != nullptr;
    }
    run_.clear();
  }

  bool ends_with_bracket() const {
    const size_t last = text_.find_last_of("}]");
    return last != std::string_view::npos && skip_decoration(text_, last + 1) == text_.size();
  }

  std::string_view text_;
  const Toolbox& tools_;
  bool reads_reasoning_;
  Surroundings around_;
  Layout layout_;
  /// Untagged attempts in a row, which are calls or not by what follows them.
  std::vector<Attempt> run_;

  size_t piece_from_ = 0;
  size_t call_count_ = 0;
  /// Where prose resumes after the latest call.
  size_t after_calls_ = 0;
  size_t unreadable_until_ = 0;
  /// Where the latest code fence's content starts.
  size_t fence_content_ = 0;
  bool in_fence_ = false;
  bool opens_as_code_ = false;
  bool has_answer_ = false;
  bool is_drafting_ = false;
};

}  // namespace

Layout scan_reply(std::string_view text, const Toolbox& tools, bool cut_off) {
  return Scanner(text, tools, cut_off, true).run();
}

bool holds_call(std::string_view reasoning, const Toolbox& tools) {
  return !Scanner(reasoning, tools, false, false).run().calls.empty();
}

}  // namespace pipit::parser
