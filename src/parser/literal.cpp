#include "parser/literal.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.h"
#include "schema/exact_numbers.h"
#include "schema/values.h"

namespace pipit::parser {
namespace {

constexpr size_t kMaxBareBytes = 400;
constexpr size_t kMaxEndingBytes = 200;

constexpr auto kEndingTags = std::to_array<std::string_view>(
    {"</tool_call", "<tool_call", "</function", "<end_function_call>", "<|tool_call", "<|im_end|>", "<|eo"});

/// Words that stand where a value should be, and are none.
constexpr auto kNotValues =
    std::to_array<std::string_view>({"undefined", "nan", "infinity", "-infinity", "inf", "string", "str", "int",
                                     "integer", "number", "float", "bool", "boolean"});

bool is_bare_byte(char c) {
  return is_word_byte(c) || static_cast<unsigned char>(c) >= 0x80 || c == '.' || c == '-' || c == '+' || c == '@';
}

std::string_view take_bare_word(Cursor& in) {
  const size_t start = in.at;
  while (in.at - start < kMaxBareBytes && is_bare_byte(in.peek()) && in.mark() == in.peek()) ++in.at;
  return in.text.substr(start, in.at - start);
}

std::optional<Json> number(std::string_view word) {
  if (word.empty() || (!is_digit(word[0]) && word[0] != '-')) return std::nullopt;
  long long whole = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), whole);
  const bool is_digits = end == word.data() + word.size();
  if (is_digits && error == std::errc() && word[word[0] == '-' ? 1 : 0] != '0') return Json(whole);
  // A long identifier would lose digits as a double, so it stays text.
  return parse_exactly(word);
}

}  // namespace

bool take_ending(Cursor& cursor) {
  Cursor ahead{cursor.text.substr(0, cursor.at + kMaxEndingBytes), cursor.at};
  ahead.skip_any(")]} \t\r\n");
  const size_t last = ahead.text.substr(cursor.at, ahead.at - cursor.at).find_last_of(")]}");
  const bool has_brackets = last != std::string_view::npos;
  const bool is_ended = (ahead.sees(kFence) && starts_line(ahead.text, ahead.at)) ||
                        std::ranges::any_of(kEndingTags, [&](std::string_view tag) { return ahead.sees(tag); });
  const bool ends_text = has_brackets && ahead.at == cursor.text.size();
  if (!is_ended && !ends_text) return false;
  if (has_brackets) cursor.at += last + 1;
  return true;
}

void LiteralReader::note_unless(Dialect native, std::string_view repair) {
  if (dialect_ != native) in_.note(repair);
}

void LiteralReader::skip_space() {
  for (in_.skip_space(); in_.peek() == '/' || in_.peek() == '#'; in_.skip_space()) {
    if (in_.take("/*")) {
      in_.at = std::min(in_.text.find("*/", in_.at), in_.text.size() - 2) + 2;
    } else if (in_.take("//") || in_.take("# ")) {
      in_.take_line();
    } else {
      return;
    }
    in_.note("removed a comment");
  }
}

Json LiteralReader::value() { return value_before('\0'); }

Arguments LiteralReader::arguments(char closer) { return members(closer, true); }

Json LiteralReader::value_before(char closer) {
  skip_space();
  if (depth_ >= kMaxValueDepth) {
    in_.fail("The arguments nest more than 64 levels deep. Send simpler ones.");
    return {};
  }
  if (in_.take_mark('{')) return sees_set() ? list('}') : members('}', false).named;
  if (in_.take_mark('[')) return list(']');
  if (dialect_ == Dialect::python && in_.take_mark('(')) return list(')');
  if (std::optional<std::string> text = string(closer)) return std::move(*text);
  return bare_value();
}

/// Whether the braces that just opened hold Python's `{"a", "b"}`.
bool LiteralReader::sees_set() const {
  if (dialect_ != Dialect::python) return false;
  Cursor ahead = in_.probe();
  LiteralReader reader(ahead, dialect_);
  reader.skip_space();
  return ahead.mark() != '}' && !reader.key();
}

/// Moves to the next entry of a list or an object, or past its end.
bool LiteralReader::has_entry(char closer, bool is_first) {
  if (in_.failed() || closed_all_) return false;
  const size_t after_value = in_.at;
  skip_space();
  const bool has_comma = !is_first && in_.take_mark(',');
  skip_space();
  if (in_.take_mark(closer)) {
    if (has_comma) note_unless(Dialect::python, "removed a trailing comma");
    return false;
  }
  if (is_first || has_comma) return true;

  // A list that only a tag or a fence ends may have been meant to go on.
  const bool may_close = closer != ']' || in_.peek() == '}' || in_.peek() == ')';
  closed_all_ = may_close && take_ending(in_);
  if (closed_all_) {
    in_.note("corrected the closing brackets");
    return false;
  }
  const size_t next = in_.at;
  const bool is_new_entry = closer == ']' ? in_.peek() == '{' : next > after_value && key().has_value();
  in_.at = next;
  if (is_new_entry) {
    in_.note("added a missing comma");
  } else {
    in_.expected(concat({"a comma or ", std::string_view(&closer, 1)}));
  }
  return is_new_entry;
}

Json LiteralReader::list(char closer) {
  Json items(Json::value_t::array);
  ++depth_;
  while (has_entry(closer, items.empty())) items.push_back(value_before(closer));
  --depth_;
  return items;
}

Arguments LiteralReader::members(char closer, bool is_call) {
  Arguments found;
  ++depth_;
  while (has_entry(closer, found.named.empty() && found.positional.empty())) {
    if (found.named.size() + found.positional.size() >= kMaxMembers) {
      in_.fail("An object has more than 1,000 members. Send fewer.");
    } else if (std::optional<std::string> name = key()) {
      append_member(found.named, std::move(*name), value_before(closer));
    } else if (is_call && found.named.empty()) {
      found.positional.push_back(value_before(closer));
    } else {
      Cursor ahead = in_.probe();
      take_bare_word(ahead);
      ahead.skip_space();
      if (ahead.done()) in_.fail_cut();
      in_.expected(is_call ? "name=value" : R"("name": value)");
    }
  }
  --depth_;
  return found;
}

/// A name and the `:` or `=` after it. Moves only if both are there, or the text ends first.
std::optional<std::string> LiteralReader::key() {
  Cursor ahead = in_.probe();
  std::optional<std::string> name = LiteralReader(ahead, dialect_).string(':');
  const bool is_quoted = name.has_value();
  if (!is_quoted) name = take_bare_word(ahead);
  ahead.skip_space();
  if (ahead.cut || (is_quoted && ahead.done())) in_.fail_cut();
  const bool has_equals = ahead.take_mark('=');
  if (ahead.failed() || (!is_quoted && name->empty()) || (!has_equals && !ahead.take_mark(':'))) return std::nullopt;
  in_.at = ahead.at;
  for (const std::string& repair : ahead.repairs) in_.note(repair);
  if (!is_quoted && dialect_ == Dialect::json) in_.note("quoted a name");
  if (has_equals) note_unless(Dialect::python, "replaced = with :");
  return name;
}

Json LiteralReader::bare_value() {
  const size_t start = in_.at;
  const std::string_view word = take_bare_word(in_);
  if (std::optional<Json> parsed = number(word)) return std::move(*parsed);
  const std::string lower = to_lower(word);
  if (lower == "true" || lower == "false" || lower == "null" || word == "None") {
    if (lower != word) note_unless(Dialect::python, "respelt true, false or null");
    return lower[0] == 'n' ? Json() : Json(lower[0] == 't');
  }

  saw_bare_word_ = true;
  // Words such as `New York` are one value, unless the next of them is a name.
  for (Cursor ahead = in_.probe(); !word.empty() && in_.at - start < kMaxBareBytes && ahead.take(" ");) {
    if (take_bare_word(ahead).empty() || ahead.mark() == ':' || ahead.mark() == '=') break;
    in_.at = ahead.at;
  }
  const std::string_view words = in_.text.substr(start, in_.at - start);
  if (words.find_first_not_of(".-+@") == std::string_view::npos || std::ranges::contains(kNotValues, lower)) {
    if (!in_.done()) in_.at = start;
    in_.expected("a value");
  }
  in_.note("quoted a value");
  return std::string(words);
}

std::optional<Json> read_literal(std::string_view text) {
  Cursor in{text};
  Json value = LiteralReader(in, Dialect::json).value();
  in.skip_space();
  if (in.failed() || !in.done()) return std::nullopt;
  drop_repeated_keys(value);
  return value;
}

void append_member(Json& object, std::string key, Json value) {
  auto& members = object.get_ref<Json::object_t&>();
  if (members.size() == members.capacity()) {
    // Left to grow by itself, the vector would copy every value whole, because its keys are constant.
    Json::object_t larger;
    larger.reserve(std::max<size_t>(4, 2 * members.size()));
    for (auto& [name, held] : members) larger.emplace_back(name, std::move(held));
    members.swap(larger);
  }
  members.emplace_back(std::move(key), std::move(value));
}

void drop_repeated_keys(Json& value) {
  for (size_t i = 0; i < items_of(value).size(); ++i) drop_repeated_keys(value[i]);
  if (!value.is_object()) return;
  Json::object_t distinct;
  distinct.reserve(value.size());
  for (auto& [name, child] : value.get_ref<Json::object_t&>()) {
    drop_repeated_keys(child);
    distinct[name] = std::move(child);
  }
  value.get_ref<Json::object_t&>().swap(distinct);
}

}  // namespace pipit::parser
