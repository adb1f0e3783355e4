// The syntax around a call: brackets, tags, XML and function notation.
#include <algorithm>
#include <array>

#include "base/text.h"
#include "parser/attempt.h"

namespace pipit {
namespace {

using Form = Attempt::Form;

constexpr auto kCallTags = std::to_array<std::string_view>(
    {"<tool_call>", "<tool_calls>", "<|tool_call>", "<|tool_call|>", "<|tool_call_start|>", "<|python_tag|>",
     "[tool_calls]", "<start_function_call>", "<function_call>", "```tool_call", "```tool_code"});
constexpr std::string_view kXmlFunction = "<function=";
constexpr std::string_view kXmlParameter = "<parameter=";
constexpr std::string_view kXmlParameterEnd = "</parameter>";
constexpr std::string_view kQuotes = "\"'`*";
constexpr size_t kMaxLookback = 32;

bool is_full(const Attempt& attempt) { return attempt.in.failed() || attempt.drafts.size() > kMaxCalls; }

/// Looks past white space, and moves only if `mark` is there.
bool take_next(Cursor& in, char mark) {
  const size_t start = in.at;
  in.skip_space();
  if (in.take_mark(mark)) return true;
  in.at = start;
  return false;
}

/// Brackets that closed early would drop the arguments after them without a word.
void refuse_leftovers(Cursor& in) {
  if (in.failed()) return;
  const size_t end = in.at;
  if (take_ending(in) && in.at > end) in.note("corrected the closing brackets");
  Cursor ahead = in.probe();
  ahead.skip_any("]}");
  const bool has_comma = ahead.take_mark(',');
  if (has_comma) ahead.skip_space();
  if (ahead.peek() == '"' && (has_comma || ahead.at == in.at)) in.expected("the end of the call");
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

/// Calls in function notation, up to the `]` that ends their list.
void read_function_list(Attempt& attempt) {
  Cursor& in = attempt.in;
  do {
    in.skip_space();
    if (!attempt.drafts.empty() && in.peek() == ']') break;
    read_call(in.take_name(), Dialect::json, attempt);
  } while (!is_full(attempt) && take_next(in, ','));
  if (!in.failed() && !take_next(in, ']') && !in.text.substr(0, in.at).ends_with(']')) in.note("added a missing ]");
}

/// A value ends at the closing tag that the next part of the call follows, so that it can hold the tag itself.
std::string_view take_xml_value(Cursor& in) {
  if (!in.take("\r\n")) in.take("\n");
  for (size_t end = in.text.find(kXmlParameterEnd, in.at); end != std::string_view::npos;
       end = in.text.find(kXmlParameterEnd, end + 1)) {
    Cursor ahead{in.text, end + kXmlParameterEnd.size()};
    ahead.skip_space();
    if (!ahead.sees(kXmlParameter) && !ahead.sees("</function>") && !ahead.sees("</tool_call>")) continue;
    std::string_view value = in.text.substr(in.at, end - in.at);
    in.at = ahead.at;
    if (contains(value, "\n<parameter=")) in.fail("End each parameter with </parameter>.");
    if (value.ends_with('\n')) value.remove_suffix(value.ends_with("\r\n") ? 2 : 1);
    return value;
  }
  in.fail_cut();
  return "";
}

std::string_view take_xml_name(Cursor& in) {
  in.skip_any(kQuotes);
  const std::string_view name = in.take_name();
  in.skip_any(kQuotes);
  if (!in.take(">")) in.expected(">");
  return name;
}

void read_xml(const Toolbox& tools, Attempt& attempt) {
  Cursor& in = attempt.in;
  const std::string_view name = take_xml_name(in);
  in.skip_space();
  if (in.peek() == '{') {
    read_call(name, Dialect::json, attempt);
    return;
  }
  Json& named = attempt.drafts.emplace_back(Draft{std::string(name)}).arguments.named;
  const Tool* tool = tools.resolve(name);
  while (!in.failed() && named.size() < kMaxMembers && in.take(kXmlParameter)) {
    const std::string_view key = take_xml_name(in);
    append_member(named, std::string(key), typed_argument(tool, key, take_xml_value(in)));
  }
  if (!in.take("</function>") && !in.sees("</tool_call>")) in.expected("<parameter=name> or </function>");
}

void read_named_payload(Attempt& attempt) {
  Cursor& in = attempt.in;
  const bool is_gemma = in.take("call:");
  const std::string_view name = in.take_name();
  if (in.take("[call_id]")) in.take_name();
  in.take("[args]");
  in.skip_space();
  if (in.sees("</tool_call>")) {
    attempt.drafts.push_back({std::string(name)});
  } else {
    read_call(name, is_gemma ? Dialect::gemma : Dialect::json, attempt);
  }
}

/// Whether another call follows inside the same tag.
bool take_separator(Cursor& in, const Toolbox& tools) {
  Cursor ahead = in.probe();
  ahead.skip_any(",; \t\r\n");
  const size_t next = ahead.at;
  if (ahead.peek() != '{' && (tools.find(ahead.take_name()) == nullptr || ahead.peek() != '(')) return false;
  in.at = next;
  return true;
}

/// What follows a tag. Families borrow each other's syntax, so any is read after any tag.
void read_payload(const Toolbox& tools, Attempt& attempt) {
  Cursor& in = attempt.in;
  in.skip_space();
  if (in.take(kFence)) in.take_name();
  in.skip_space();
  if (in.sees("</tool_call")) return;
  do {
    Cursor inside = in.probe();
    const bool is_list = inside.take("[");
    inside.skip_space();
    if (in.take(kXmlFunction)) {
      read_xml(tools, attempt);
    } else if (in.mark() == '{' || (is_list && (inside.mark() == '{' || inside.peek() == ']'))) {
      read_json(tools, attempt);
    } else if (in.take("[")) {
      read_function_list(attempt);
    } else {
      read_named_payload(attempt);
    }
  } while (!is_full(attempt) && take_separator(in, tools));
  refuse_leftovers(in);
}

bool take_args_label(Cursor& in) {
  const size_t start = in.at;
  if ((in.take("args") || in.take("arguments")) && !is_word_byte(in.peek())) {
    if (!take_next(in, ':')) in.note(take_next(in, '=') ? "replaced = with :" : "added a missing colon");
    in.skip_space();
    return true;
  }
  in.at = start;
  return false;
}

/// Whether the arguments were put after the bracket, as in `[ACTION: dim] ARGS: {...}`. Moves to them if so.
bool take_early_bracket(Cursor& in) {
  Cursor ahead = in.probe();
  ahead.skip_any(", \t");
  if (ahead.peek() != '{') {
    ahead.skip_any("[ \t\r\n");
    if (!ahead.sees("args:")) return false;
  }
  in.at = ahead.at;
  in.note("moved the arguments inside the brackets");
  return true;
}

/// Reads `name, ARGS: {...}`, and says whether the closing bracket has been passed.
bool read_bracket_call(Attempt& attempt) {
  Cursor& in = attempt.in;
  in.skip_any(kQuotes);
  const std::string_view name = in.take_name();
  in.skip_any(kQuotes);
  const bool has_comma = take_next(in, ',');
  const bool is_closed = take_next(in, ']');
  if (is_closed && !take_early_bracket(in)) {
    attempt.drafts.push_back({std::string(name)});
    return true;
  }
  in.skip_space();
  const bool has_label = take_args_label(in);
  if (has_label && !has_comma && !is_closed) in.note("added a missing comma");
  if (in.mark() == '{' || in.mark() == '(') {
    if (!has_label) in.note("added a missing ARGS:");
    read_call(name, Dialect::json, attempt);
    return false;
  }
  Draft& draft = attempt.drafts.emplace_back(Draft{std::string(name)});
  if (has_label && (in.take("null") || in.take("none")) && in.peek() != ']') in.expected("]");
  if (has_label || has_comma) {
    in.note("put the arguments in an object");
    draft.arguments = LiteralReader(in, Dialect::python).arguments(']');
  } else {
    in.expected(R"(", ARGS: {...}]" or "]" after the tool's name)");
  }
  return true;
}

void read_bracket(const Toolbox& tools, Attempt& attempt) {
  Cursor& in = attempt.in;
  in.skip_space();
  bool is_closed = false;
  if (in.mark() == '{') {
    read_json(tools, attempt);
  } else {
    is_closed = read_bracket_call(attempt);
  }
  if (in.failed()) return;
  is_closed = is_closed || in.text.substr(0, in.at).ends_with(']') || take_next(in, ']');
  if (!is_closed) {
    Cursor ahead = in.probe();
    ahead.skip_any("}) \t\r");
    if (!ahead.take("]") && !ahead.done() && ahead.peek() != '\n' && ahead.peek() != '<') in.expected("]");
    in.note(ahead.text.substr(0, ahead.at).ends_with(']') ? "corrected the closing brackets" : "added a missing ]");
    if (!in.failed()) in.at = ahead.at;
  }
  if (in.peek() == '"' || in.peek() == '}') refuse_leftovers(in);
}

/// `[ACTION:`, or `[ACTION` before a tool's name.
bool take_bracket_marker(Cursor& in, const Toolbox& tools) {
  if (!in.take("[")) return false;
  in.skip_any(" ");
  if (!in.take("action")) return false;
  const size_t after_word = in.at;
  in.skip_any(" \t");
  if (in.take_mark(':') || in.done()) return true;
  in.skip_any("=, \t");
  in.note("added a missing colon");
  return in.at > after_word && tools.find(in.probe().take_name()) != nullptr;
}

std::optional<Attempt> read_tagged(std::string_view text, size_t at, const Toolbox& tools) {
  Cursor in{text, at};
  const bool is_tag = in.sees(kXmlFunction) || std::ranges::any_of(kCallTags, [&](auto tag) { return in.take(tag); });
  // A tag alone in code quotes is being talked about.
  if (is_tag && in.peek() == '`' && !in.sees(kFence)) return std::nullopt;
  if (!is_tag && !take_bracket_marker(in, tools)) return std::nullopt;
  Attempt attempt{Form::tagged, at, std::move(in)};
  if (is_tag) {
    read_payload(tools, attempt);
  } else {
    read_bracket(tools, attempt);
  }
  return attempt;
}

/// Where the name that ends at `at` begins, if it can be that of a call.
std::optional<size_t> find_callee(std::string_view text, size_t at, const Toolbox& tools, const Surroundings& around) {
  const size_t floor = std::max(around.floor, at - std::min(at, kMaxToolNameBytes));
  size_t start = at;
  while (start > floor && is_tool_name_byte(text[start - 1])) --start;
  if (start == at) return std::nullopt;
  const auto is_offered = [&](size_t from) { return tools.find(text.substr(from, at - from)) != nullptr; };
  // Only the reply's first word may be a tool that does not exist.
  const bool is_first = start <= around.opening || trim(text.substr(around.opening, std::min(start - around.opening, kMaxLookback))) == "[";
  if (is_offered(start)) return start;
  // A name can touch the words before it: after a colon, or in a script without spaces.
  size_t ascii = at;
  while (ascii > start && (is_word_byte(text[ascii - 1]) || text[ascii - 1] == '.' || text[ascii - 1] == '-')) --ascii;
  if (ascii > start && is_offered(ascii)) return ascii;
  if (is_first && start < around.opening + kMaxLookback && ascii == start && text[at] == '(') return start;
  return std::nullopt;
}

Attempt read_function(std::string_view text, size_t start, const Surroundings& around) {
  size_t before = start;
  while (before > around.floor && start - before < kMaxLookback && is_space(text[before - 1])) --before;
  const bool is_list = before > around.floor && text[before - 1] == '[';
  Attempt attempt{is_list ? Form::function_list : Form::function, is_list ? before - 1 : start, {text, start}};
  if (is_list) {
    read_function_list(attempt);
  } else {
    read_call(attempt.in.take_name(), Dialect::json, attempt);
  }
  return attempt;
}

}  // namespace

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

std::optional<Attempt> read_attempt(std::string_view text, size_t at, const Toolbox& tools, const Surroundings& around) {
  const char c = text[at];
  if (c == ':') return around.allows_text_form ? read_text_form(text, at, tools, around) : std::nullopt;
  if (c != '(' && c != '{') {
    if (std::optional<Attempt> tagged = read_tagged(text, at, tools)) return tagged;
  }
  if (!around.allows_untagged || c == '<' || c == '`') return std::nullopt;
  if (const std::optional<size_t> start = c == '[' ? std::nullopt : find_callee(text, at, tools, around)) {
    Attempt attempt = read_function(text, *start, around);
    attempt.in.at = std::max(attempt.in.at, at + 1);
    return attempt;
  }
  Cursor inside{text, at + 1};
  inside.skip_space();
  if (c == '(' || (c == '[' && inside.peek() != '{' && inside.peek() != ']')) return std::nullopt;
  Attempt attempt{Form::json, at, {text, at}};
  read_json(tools, attempt);
  if (attempt.form == Form::json) refuse_leftovers(attempt.in);
  return attempt;
}

}  // namespace pipit
