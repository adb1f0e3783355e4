// Calls that no marker announces, and the pieces that every form shares.
#include "parser/forms.h"

#include <algorithm>

#include "base/text.h"

namespace pipit::parser {
namespace {

using Form = Attempt::Form;

constexpr size_t kMaxLookback = 32;
constexpr size_t kMaxLeftoverBytes = 200;

/// Where the name that ends at `at` begins, if it can be that of a call.
std::optional<size_t> find_callee(std::string_view text, size_t at, const Toolbox& tools, const Surroundings& around) {
  const size_t floor = std::max(around.floor, at - std::min(at, kMaxToolNameBytes));
  size_t start = at;
  while (start > floor && is_tool_name_byte(text[start - 1])) --start;
  if (start == at) return std::nullopt;
  const auto is_offered = [&](size_t from) { return tools.find(text.substr(from, at - from)) != nullptr; };
  if (is_offered(start)) return start;
  // A name can touch the words before it: after a colon, or in a script without spaces.
  size_t ascii = at;
  while (ascii > start && (is_word_byte(text[ascii - 1]) || text[ascii - 1] == '.' || text[ascii - 1] == '-')) --ascii;
  if (ascii > start && is_offered(ascii)) return ascii;
  // Only the reply's first word may be a tool that does not exist.
  if (ascii != start || text[at] != '(' || start < around.opening || start > around.opening + kMaxLookback)
    return std::nullopt;
  const std::string_view before = trim(text.substr(around.opening, start - around.opening));
  return before.empty() || before == "[" ? std::optional(start) : std::nullopt;
}

Attempt read_function(std::string_view text, size_t start, const Surroundings& around) {
  size_t before = start;
  while (before > around.floor && start - before < kMaxLookback && is_space(text[before - 1])) --before;
  const bool is_list = before > around.floor && text[before - 1] == '[';
  Attempt attempt{is_list ? Form::list : Form::function, is_list ? before - 1 : start, {text, start}};
  if (is_list) {
    read_function_list(attempt);
  } else {
    read_call(attempt.in.take_name(), Dialect::json, attempt);
  }
  if (!attempt.in.failed() && (attempt.in.take("()") || attempt.in.take("[]")))
    attempt.in.note("removed empty brackets");
  if (!attempt.in.failed() && is_list) read_leftovers(attempt.in);
  return attempt;
}

std::optional<Attempt> read_untagged(std::string_view text, size_t at, const Toolbox& tools,
                                     const Surroundings& around) {
  const char c = text[at];
  if (const std::optional<size_t> start = c == '[' ? std::nullopt : find_callee(text, at, tools, around)) {
    return read_function(text, *start, around);
  }
  Cursor inside{text, at + 1};
  inside.skip_space();
  const bool is_list = c == '[' && (inside.peek() == '{' || inside.peek() == ']');
  if (!is_list && (c != '{' || inside.peek() == '{')) return std::nullopt;
  Attempt attempt{Form::json, at, {text, at}};
  read_json(tools, attempt);
  if (attempt.form == Form::json) read_leftovers(attempt.in);
  return attempt;
}

}  // namespace

std::optional<Attempt> read_attempt(std::string_view text, size_t at, const Toolbox& tools,
                                    const Surroundings& around) {
  const char c = text[at];
  if (c == ':') return around.allows_text_form ? read_text_form(text, at, tools, around) : std::nullopt;
  if (c == '<' || c == '`') return read_tag_form(text, at, tools);
  if (c == '[') {
    if (std::optional<Attempt> tagged = read_tag_form(text, at, tools)) return tagged;
    if (std::optional<Attempt> bracket = read_bracket_form(text, at, tools, around)) return bracket;
  }
  return around.allows_untagged ? read_untagged(text, at, tools, around) : std::nullopt;
}

void read_json(const Toolbox& tools, Attempt& attempt) {
  LiteralReader reader(attempt.in, Dialect::json);
  Json value = reader.value();
  if (read_envelope(value, tools, attempt)) return;
  if (attempt.form != Form::tagged) {
    attempt.form = Form::data;
    attempt.data = std::move(value);
  } else if (!value.is_array() || !value.empty()) {
    attempt.drafts.emplace_back();
  }
}

void read_call(std::string_view name, Dialect object_dialect, Attempt& attempt) {
  Cursor& in = attempt.in;
  Draft& draft = attempt.drafts.emplace_back(Draft{std::string(name)});
  const bool is_function = in.take_mark('(');
  LiteralReader reader(in, is_function ? Dialect::python : object_dialect);
  if (is_function) {
    draft.arguments = reader.arguments(')');
  } else if (in.mark() == '{') {
    draft.arguments.named = reader.value();
  } else {
    in.expected("a tool's name and its arguments");
  }
  attempt.has_bare_word = attempt.has_bare_word || reader.saw_bare_word();
}

void read_function_list(Attempt& attempt) {
  Cursor& in = attempt.in;
  do {
    in.skip_space();
    if (!attempt.drafts.empty() && in.peek() == ']') break;
    read_call(in.take_name(), Dialect::json, attempt);
  } while (can_go_on(attempt) && take_next(in, ','));
  if (!in.failed() && !take_next(in, ']') && !in.text.substr(0, in.at).ends_with(']')) in.note("added a missing ]");
}

void read_leftovers(Cursor& in) {
  if (in.failed()) return;
  const size_t end = in.at;
  if (take_ending(in) && in.at > end) in.note("corrected the closing brackets");
  Cursor ahead = in.probe();
  ahead.skip_any("]}");
  const bool has_comma = ahead.take_mark(',');
  if (has_comma) ahead.skip_space();
  const bool has_member = ahead.peek() == '"' && (has_comma || ahead.at == in.at);
  // A quote inside a string may have ended it, and the call, too soon.
  const std::string_view after = in.rest().substr(0, kMaxLeftoverBytes);
  if (has_member || after.substr(0, after.find_first_of("<{[\n")).contains("\"}")) in.expected("the end of the call");
}

bool take_next(Cursor& in, char mark) {
  const size_t start = in.at;
  in.skip_space();
  if (in.take_mark(mark)) return true;
  in.at = start;
  return false;
}

}  // namespace pipit::parser
