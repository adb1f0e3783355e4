// The tags that model families are trained to put before a call.
#include "base/text.h"
#include "parser/forms.h"
#include "parser/harmony.h"
#include "parser/markers.h"

namespace pipit::parser {
namespace {

/// Kimi numbers its calls, as in `functions.dim:0`.
std::string_view without_number(std::string_view name, const Toolbox& tools) {
  const size_t colon = name.find_last_not_of("0123456789");
  const bool is_numbered = colon != std::string_view::npos && name[colon] == ':' && tools.find(name) == nullptr;
  return is_numbered ? name.substr(0, colon) : name;
}

void read_named_payload(const Toolbox& tools, Attempt& attempt) {
  Cursor& in = attempt.in;
  const bool is_gemma = in.take("call:");
  std::string_view name = without_number(in.take_name(), tools);
  if (in.take("[call_id]")) in.take_name();
  // DeepSeek R1 writes the kind of tool where others write its name, and fences the arguments.
  if (take_arguments_marker(in) && name == "function" && in.peek() != '{') name = in.take_name();
  in.skip_space();
  if (in.take("```json")) in.skip_space();
  if (!read_keyed_arguments(name, tools, attempt)) read_call(name, is_gemma ? Dialect::gemma : Dialect::json, attempt);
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
  // One marker may open a list of calls, and the next its first.
  if (take_call_opener(in)) in.skip_space();
  if (in.take(kFence)) in.take_name();
  in.skip_space();
  if (in.sees("</tool_call")) return;
  do {
    Cursor inside = in.probe();
    const bool is_list = inside.take("[");
    inside.skip_space();
    if (sees_tagged_call(in)) {
      read_tagged_call(tools, attempt);
    } else if (in.mark() == '{' || (is_list && (inside.mark() == '{' || inside.peek() == ']'))) {
      read_json(tools, attempt);
    } else if (in.take("[")) {
      read_function_list(attempt);
    } else {
      read_named_payload(tools, attempt);
    }
  } while (can_go_on(attempt) && take_separator(in, tools));
  read_leftovers(in);
}

Attempt read_addressed(Header header) {
  Attempt attempt{Attempt::Form::tagged, header.begin, std::move(header.in)};
  if (attempt.in.failed()) return attempt;
  attempt.in.skip_space();
  read_call(header.recipient, Dialect::json, attempt);
  read_leftovers(attempt.in);
  return attempt;
}

}  // namespace

std::optional<Attempt> read_tag_form(std::string_view text, size_t at, const Toolbox& tools) {
  if (std::optional<Header> header = read_header(text, at); header && !header->recipient.empty()) {
    return read_addressed(std::move(*header));
  }
  Cursor in{text, at};
  if (!sees_tagged_call(in) && !take_call_opener(in)) return std::nullopt;
  // A tag alone in code quotes is being talked about.
  if (in.peek() == '`' && !in.sees(kFence)) return std::nullopt;
  Attempt attempt{Attempt::Form::tagged, at, std::move(in)};
  read_payload(tools, attempt);
  return attempt;
}

}  // namespace pipit::parser
