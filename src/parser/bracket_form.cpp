// `[ACTION: name, ARGS: {...}]`.
#include "parser/forms.h"
#include "parser/prose.h"

namespace pipit::parser {
namespace {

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
  in.skip_any(kNameQuotes);
  const std::string_view name = in.take_name();
  in.skip_any(kNameQuotes);
  const bool has_comma = take_next(in, ',');
  const bool is_closed = take_next(in, ']');
  if (is_closed && !take_early_bracket(in)) {
    attempt.drafts.push_back({std::string(name)});
    return true;
  }
  if (!has_comma) in.take(":");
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
  if (in.take("[action:")) in.note("removed a repeated [ACTION:");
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
  if (in.peek() == '"' || in.peek() == '}') read_leftovers(in);
}

/// `[ACTION:`, or `[ACTION` before a tool's name.
bool take_bracket_marker(Cursor& in, const Toolbox& tools) {
  if (!in.take("action")) return false;
  const size_t after_word = in.at;
  in.skip_any(" \t");
  if (in.take_mark(':') || in.done()) return true;
  in.skip_any("=, \t");
  in.note("added a missing colon");
  return in.at > after_word && tools.find(in.probe().take_name()) != nullptr;
}

/// `name, {` or `name, ARGS`, as when only the first word was forgotten.
bool sees_unmarked_call(Cursor in, const Toolbox& tools) {
  const std::string_view name = in.take_name();
  if (!in.take(",") && !in.take(":")) return false;
  in.skip_any(" ");
  return (in.peek() == '{' || in.sees("args:")) && tools.find(name) != nullptr;
}

/// `name]` and nothing more. Among other words it would be a label or a link.
bool sees_lone_name(Cursor in, const Toolbox& tools) {
  const std::string_view name = in.take_name();
  if (!in.take("]")) return false;
  in.take("()");
  return tools.find(name) != nullptr && skip_decoration(in.text, in.at) == in.text.size();
}

}  // namespace

std::optional<Attempt> read_bracket_form(std::string_view text, size_t at, const Toolbox& tools,
                                         const Surroundings& around) {
  Cursor inside{text, at + 1};
  inside.skip_any(" ");
  Attempt attempt{Attempt::Form::tagged, at, inside};
  if (!take_bracket_marker(attempt.in, tools)) {
    const bool is_lone = at <= around.opening && !around.cut_off && sees_lone_name(inside, tools);
    if (!around.allows_untagged || (!is_lone && !sees_unmarked_call(inside, tools))) return std::nullopt;
    attempt = {Attempt::Form::list, at, inside};
    attempt.in.note("added a missing ACTION:");
  }
  read_bracket(tools, attempt);
  if (attempt.form == Attempt::Form::list && attempt.in.take("()")) attempt.in.note("removed empty brackets");
  return attempt;
}

}  // namespace pipit::parser
