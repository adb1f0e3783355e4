// `Action: tool arguments`. The tool's schema, never its name, says how the words and lines are divided.
#include <algorithm>
#include <utility>

#include "base/text.h"
#include "parser/forms.h"
#include "parser/prose.h"
#include "parser/text_line.h"

namespace pipit::parser {
namespace {

using Parameters = std::vector<Schema::Property>;

std::string_view take_tool_name(Cursor& in) {
  in.skip_any("* \t`\"'");
  const std::string_view name = in.take_name();
  in.skip_any("*`\"'");
  return name;
}

/// The NAME of a line `---NAME---`.
std::string_view block_name(std::string_view line) {
  line = trim(line);
  if (line.size() <= 6 || !line.starts_with("---") || !line.ends_with("---")) return "";
  return trim(line.substr(3, line.size() - 6));
}

size_t fence_length(std::string_view line) {
  const size_t length = std::min(line.find_first_not_of('`'), line.size());
  return length >= kFence.size() ? length : 0;
}

std::string_view without_line_end(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  return text;
}

/// Whether the line closes reasoning that the text from here did not open. This form has no end of its own,
/// and a draft in it must not run on into the answer. `is_open` carries over from line to line.
bool ends_reasoning(Cursor line, bool& is_open) {
  for (; !line.done() && line.peek() != '\n'; ++line.at) {
    is_open = is_open || sees_reasoning_opener(line);
    if (!is_open && sees_reasoning_closer(line)) return true;
  }
  return false;
}

class TextCall {
 public:
  TextCall(const Tool& tool, const Toolbox& tools, Attempt& attempt)
      : tool_(tool),
        tools_(tools),
        in_(attempt.in),
        named_(attempt.drafts.back().arguments.named),
        open_(tool.parameters.parameters()) {}

  void read() {
    const std::string_view line = trim(in_.take_line());
    is_crlf_ = in_.text.substr(0, in_.at).ends_with("\r\n");
    Cursor below = in_.probe();
    below.skip_space();
    const auto wants_text = [&](const Schema::Property& parameter) { return takes_text(tool_, parameter); };
    const size_t texts = std::ranges::count_if(open_, wants_text);
    const auto body = std::ranges::find_if(open_.rbegin(), open_.rend(), [&](const auto& parameter) {
      return wants_text(parameter) && (parameter.required || fence_length(below.rest()) > 0);
    });
    // The first of several texts, as a pattern is before an optional path, belongs on the line.
    const bool has_body = body != open_.rend() && std::any_of(body + 1, open_.rend(), wants_text);

    if (parameter_named(block_name(below.take_line())) != open_.end()) {
      read_blocks(take_body());
    } else if (texts == 1 && body == open_.rbegin()) {
      read_remaining_text(line);
      return;
    } else if (has_body) {
      const std::string text = take_body();
      if (!trim(text).empty()) fill(std::prev(body.base()), unfenced(text));
    }
    Json from_below = std::exchange(named_, Json::object());
    fill_from_line(tool_, open_, line, named_, in_);
    for (auto& [name, value] : from_below.get_ref<Json::object_t&>()) append_member(named_, name, std::move(value));
  }

 private:
  Parameters::iterator parameter_named(std::string_view name) {
    return std::ranges::find_if(open_, [&](const auto& parameter) { return same_name(parameter.name, name); });
  }

  void fill(Parameters::iterator parameter, std::string_view text) {
    append_member(named_, std::string(parameter->name), typed_argument(&tool_, parameter->name, text));
    open_.erase(parameter);
  }

  /// The lines below, up to an invented `Observation:`. Inside a fence that label is only text.
  std::string take_body() {
    const size_t start = in_.at;
    size_t open_fence = 0;
    bool opens_reasoning = false;
    while (!in_.done() && !in_.failed()) {
      Cursor line = in_.probe();
      if (open_fence == 0 && line.rest().starts_with("Observation:")) break;
      if (open_fence == 0 && ends_reasoning(line, opens_reasoning)) break;
      if (open_fence == 0 && take_label(line, "action") && tools_.find(take_tool_name(line)) != nullptr) {
        in_.fail("Send one Action and stop. If that line is part of the text, put the text in a code fence.");
      }
      const size_t fence = fence_length(in_.take_line());
      if (fence >= open_fence && fence > 0) open_fence = open_fence == 0 ? fence : 0;
    }
    const std::string_view body = in_.text.substr(start, in_.at - start);
    return is_crlf_ ? replace_all(body, "\r\n", "\n") : std::string(body);
  }

  /// What a fence around the whole text holds, or else the text.
  std::string_view unfenced(std::string_view text) {
    Cursor lines{trim(text)};
    const size_t fence = fence_length(lines.take_line());
    if (fence == 0) return text;
    const std::string_view inside = lines.rest();
    const size_t last_line = inside.rfind('\n') + 1;
    // If the first fence inside closes the opening one, the text is several blocks, and nothing is around them.
    const std::string_view wrapped = inside.substr(0, last_line);
    const std::vector<std::string_view> inner = split(wrapped, '\n');
    const auto first = std::ranges::find_if(inner, [&](std::string_view line) { return fence_length(line) >= fence; });
    const bool closes_early = first != inner.end() && fence_length(*first) == trim(*first).size();
    if (!closes_early && fence_length(trim(inside.substr(last_line))) >= fence) return wrapped;
    if (inside.contains(kFence)) {
      in_.fail("Write nothing after the closing code fence. If the text has fences of its own, put ```` around it.");
    } else {
      in_.fail_cut();
    }
    return "";
  }

  void read_blocks(std::string_view body) {
    Cursor lines{body};
    lines.skip_space();
    auto parameter = parameter_named(block_name(lines.take_line()));
    while (parameter != open_.end()) {
      const size_t start = lines.at;
      size_t end = start;
      std::string_view next;
      for (; !lines.done(); end = lines.at) {
        next = block_name(lines.take_line());
        if (!next.empty() && (next == "END" || is_parameter(next))) break;
        next = "";
      }
      fill(parameter, without_line_end(unfenced(body.substr(start, end - start))));
      parameter = next.empty() ? open_.end() : parameter_named(next);
      if (parameter == open_.end() && !next.empty() && (next != "END" || lines.rest().contains("---"))) {
        in_.fail("Give each ---NAME--- block once, and make one change in each Action.");
      }
    }
  }

  bool is_parameter(std::string_view name) const {
    return std::ranges::any_of(all_, [&](const auto& parameter) { return same_name(parameter.name, name); });
  }

  /// The last parameter takes what the others leave of the line, and all the lines below.
  void read_remaining_text(std::string_view line) {
    const std::string body = take_body();
    fill_from_line(tool_, open_, line, named_, in_);
    const std::string_view name = open_.back().name;
    if (trim(body).empty()) return;
    const std::string& first_line = text_of(named_, name);
    const std::string whole = concat({first_line, "\n", body});
    // An answer may begin with a fence and go on after it, so only one around everything is dropped.
    const std::string_view text = trim(whole);
    const bool is_wrapped = text.starts_with(kFence) &&
                            text.find(kFence, kFence.size()) == text.size() - kFence.size() && text.contains("\n```");
    append_member(named_, std::string(name), std::string(is_wrapped ? without_line_end(unfenced(text)) : text));
  }

  const Tool& tool_;
  const Toolbox& tools_;
  Cursor& in_;
  Json& named_;
  /// The parameters that have no value yet.
  Parameters open_;
  Parameters all_ = open_;
  bool is_crlf_ = false;
};

/// Reads the arguments if they are a JSON object. For a tool that takes text, other JSON is that text.
bool read_json_arguments(const Tool& tool, Attempt& attempt) {
  Cursor ahead = attempt.in.probe();
  ahead.skip_space();
  const bool is_fenced = ahead.take(kFence);
  if (is_fenced) ahead.take_name();
  ahead.skip_space();
  if (ahead.peek() != '{') return false;
  Cursor inside{ahead.text, ahead.at + 1};
  const bool has_quoted_key = take_next(inside, '"');
  Json value = LiteralReader(ahead, Dialect::json).value();
  const Parameters parameters = tool.parameters.parameters();
  const bool is_declared = std::ranges::any_of(parameters, [&](const auto& p) { return find_member(value, p.name); });
  const bool may_be_text = parameters.size() == 1 && parameters[0].required && takes_text(tool, parameters[0]);
  if (!is_declared && (may_be_text || (!has_quoted_key && ahead.failed()))) return false;
  attempt.drafts.back().arguments.named = std::move(value);
  attempt.in = std::move(ahead);
  read_leftovers(attempt.in);
  return true;
}

/// Where the label begins, if the colon at `at` ends an `Action:` that starts a line.
std::optional<size_t> find_label(std::string_view text, size_t at) {
  constexpr std::string_view kLabel = "action";
  if (text.substr(0, at).ends_with("**")) at -= 2;
  if (at < kLabel.size()) return std::nullopt;
  const size_t start = at - kLabel.size();
  if (!Cursor{text, start}.sees(kLabel) || !starts_line(text, start)) return std::nullopt;
  return start;
}

}  // namespace

std::optional<Attempt> read_text_form(std::string_view text, size_t at, const Toolbox& tools,
                                      const Surroundings& around) {
  const std::optional<size_t> start = find_label(text, at);
  if (!start || *start < around.floor) return std::nullopt;
  Attempt attempt{Attempt::Form::tagged, *start, {text, at + 1}};
  Cursor& in = attempt.in;
  const std::string_view name = take_tool_name(in);
  Cursor input = in.probe();
  input.skip_space();
  // Another form follows the label, and is read as itself.
  if (name.empty() && may_mark_attempt(input.peek())) return std::nullopt;

  const bool has_input = take_label(input, "action input");
  const bool is_sure = has_input || around.has_thought || (*start <= around.opening && name.contains("_"));
  const Tool* tool = is_sure ? tools.resolve(name) : tools.find(name);
  bool opens_reasoning = false;
  if ((tool == nullptr && !is_sure) || ends_reasoning(in.probe(), opens_reasoning)) return std::nullopt;

  if (in.peek() == '(') {
    read_call(name, Dialect::json, attempt);
    return attempt;
  }
  attempt.drafts.push_back({std::string(name)});
  if (has_input) in.at = input.at;
  if (!has_input) in.take(":");
  if (tool != nullptr && read_json_arguments(*tool, attempt)) return attempt;
  // The fence around the whole reply is not a part of the last argument.
  if (around.in_fence && trim(in.rest()).ends_with("\n```")) in.text = text.substr(0, text.rfind(kFence));
  if (tool != nullptr) TextCall(*tool, tools, attempt).read();
  // Nothing closes this form, so only the reason for stopping tells whether it is whole.
  if (around.cut_off && in.done()) in.fail_cut();
  return attempt;
}

}  // namespace pipit::parser
