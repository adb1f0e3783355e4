// Calls whose arguments each stand between tags, with no quotes and no escapes.
#include <algorithm>
#include <array>

#include "base/text.h"
#include "parser/forms.h"
#include "parser/prose.h"
#include "parser/text_line.h"

namespace pipit::parser {
namespace {

/// In lower case. A head is a tag that holds a name, and perhaps attributes after it.
struct Tags {
  std::string_view call;
  std::string_view key;
  std::string_view head_end;
  /// What opens the value, where the key's head does not.
  std::string_view value;
  std::string_view value_end;
  std::string_view call_end;
  /// A line break on each side of a value is layout.
  bool pads_values = false;
};

constexpr auto kTags = std::to_array<Tags>({
    {"<function=", "<parameter=", ">", "", "</parameter>", "</function>", true},
    {"<invoke name=", "<parameter name=", ">", "", "</parameter>", "</invoke>"},
    {"<｜dsml｜invoke name=", "<｜dsml｜parameter name=", ">", "", "</｜dsml｜parameter>", "</｜dsml｜invoke>"},
    {"<|open|>call tool=", "<|open|>argument key=", "<|sep|>", "", "<|close|>argument<|sep|>", "<|close|>call<|sep|>"},
});
/// GLM's, which follow a bare name.
constexpr Tags kKeyTags{"", "<arg_key>", "</arg_key>", "<arg_value>", "</arg_value>", "</tool_call>"};

const Tags* tags_at(const Cursor& in) {
  const auto found = std::ranges::find_if(kTags, [&](const Tags& tags) { return in.sees(tags.call); });
  return found == kTags.end() ? nullptr : &*found;
}

struct Head {
  std::string_view name;
  /// It says that the value is JSON, and not text.
  bool is_json = false;
};

Head take_head(Cursor& in, const Tags& tags) {
  in.skip_any(kNameQuotes);
  const size_t start = in.at;
  while (!in.done() && !std::string_view("<>\"'`*\n").contains(in.rest().substr(0, 1))) ++in.at;
  Head head{trim(in.text.substr(start, in.at - start))};
  in.skip_any(kNameQuotes);
  const size_t attributes = in.at;
  while (in.peek() == ' ' || in.peek() == '=' || in.peek() == '"' || is_word_byte(in.peek())) ++in.at;
  head.is_json = in.text.substr(attributes, in.at - attributes).contains(R"(string="false")");
  if (!in.take(tags.head_end)) in.expected(tags.head_end);
  return head;
}

bool holds_tag(std::string_view text, std::string_view tag) { return find_tag({text}, tag) < text.size(); }

/// Nothing escapes a tag, so a value that holds one cannot be told from a value that was not closed.
std::string_view take_value(Cursor& in, const Tags& tags) {
  if (!tags.value.empty()) in.skip_space();
  if (!in.take(tags.value)) in.expected(tags.value);
  if (tags.pads_values && !in.take("\r\n")) in.take("\n");
  std::string_view value = in.text.substr(in.at, find_tag(in, tags.value_end) - in.at);
  in.at += value.size();
  if (holds_tag(value, tags.key) || (in.done() && holds_tag(value, tags.call_end))) {
    in.fail(concat({"End each value with ", tags.value_end, "."}));
  }
  if (!in.take(tags.value_end)) in.fail_cut();
  if (tags.pads_values && value.ends_with('\n')) value.remove_suffix(value.ends_with("\r\n") ? 2 : 1);
  return value;
}

/// Nothing when the tags are empty and stand for an argument that was left out.
std::optional<Json> argument(const Tool* tool, const Head& head, std::string_view text) {
  if (head.is_json && !text.empty()) return read_literal(text).value_or(Json(std::string(text)));
  if (tool == nullptr) return std::string(text);
  for (const Schema::Property& parameter : tool->parameters.parameters()) {
    if (parameter.name != head.name) continue;
    if (trim(text).empty() && !parameter.required && !takes_text(*tool, parameter)) return std::nullopt;
    const bool is_nullable = (tool->parameters.types(*parameter.node) & kNullType) != 0;
    if (is_nullable && (text == "null" || text == "None")) return Json();
  }
  return typed_argument(tool, head.name, text);
}

void read_arguments(std::string_view name, const Tags& tags, const Toolbox& tools, Attempt& attempt) {
  Cursor& in = attempt.in;
  Json& named = attempt.drafts.emplace_back(Draft{std::string(name)}).arguments.named;
  const Tool* tool = tools.resolve(name);
  for (size_t count = 0; !in.failed() && count < kMaxMembers && in.take(tags.key); ++count) {
    const Head head = take_head(in, tags);
    if (std::optional<Json> value = argument(tool, head, take_value(in, tags))) {
      append_member(named, std::string(head.name), std::move(*value));
    }
    in.skip_space();
  }
  if (!in.take(tags.call_end) && !in.sees("</tool_call>")) in.expected(concat({tags.key, " or ", tags.call_end}));
}

/// Arguments after a call's end would be dropped without a word.
void refuse_stray_arguments(Cursor& in, const Tags& tags) {
  Cursor ahead = in.probe();
  ahead.skip_space();
  if (ahead.sees(tags.key) || ahead.sees(tags.value_end)) in.expected("the end of the call");
}

}  // namespace

bool sees_tagged_call(const Cursor& in) { return tags_at(in) != nullptr; }

void read_tagged_call(const Toolbox& tools, Attempt& attempt) {
  Cursor& in = attempt.in;
  const Tags& tags = *tags_at(in);
  in.take(tags.call);
  const std::string_view name = take_head(in, tags).name;
  in.skip_space();
  if (in.peek() == '{') {
    read_call(name, Dialect::json, attempt);
  } else {
    read_arguments(name, tags, tools, attempt);
  }
  refuse_stray_arguments(in, tags);
}

bool read_keyed_arguments(std::string_view name, const Toolbox& tools, Attempt& attempt) {
  if (!attempt.in.sees(kKeyTags.key) && !attempt.in.sees(kKeyTags.call_end)) return false;
  read_arguments(name, kKeyTags, tools, attempt);
  refuse_stray_arguments(attempt.in, kKeyTags);
  return true;
}

}  // namespace pipit::parser
