// The tags that model families are trained to put before a call.
#include <algorithm>
#include <array>

#include "base/text.h"
#include "parser/forms.h"
#include "parser/text_line.h"

namespace pipit::parser {
namespace {

constexpr auto kCallTags = std::to_array<std::string_view>(
    {"<tool_call>", "<tool_calls>", "<|tool_call>", "<|tool_call|>", "<|tool_call_start|>", "<|python_tag|>",
     "[tool_calls]", "<start_function_call>", "<function_call>", "```tool_call", "```tool_code"});
constexpr std::string_view kXmlFunction = "<function=";
constexpr std::string_view kXmlParameter = "<parameter=";
constexpr std::string_view kXmlParameterEnd = "</parameter>";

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
  in.skip_any(kNameQuotes);
  const std::string_view name = in.take_name();
  in.skip_any(kNameQuotes);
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
  } while (can_go_on(attempt) && take_separator(in, tools));
  read_leftovers(in);
}

}  // namespace

std::optional<Attempt> read_tag_form(std::string_view text, size_t at, const Toolbox& tools) {
  Cursor in{text, at};
  const auto takes = [&](std::string_view tag) { return tag[0] == text[at] && in.take(tag); };
  if (!in.sees(kXmlFunction) && !std::ranges::any_of(kCallTags, takes)) return std::nullopt;
  // A tag alone in code quotes is being talked about.
  if (in.peek() == '`' && !in.sees(kFence)) return std::nullopt;
  Attempt attempt{Attempt::Form::tagged, at, std::move(in)};
  read_payload(tools, attempt);
  return attempt;
}

}  // namespace pipit::parser
