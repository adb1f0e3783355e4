#include "parser/cursor.h"

#include <algorithm>

#include "base/text.h"
#include "schema/tool.h"

namespace pipit::parser {
namespace {

constexpr size_t kWideMarkBytes = 3;
constexpr char32_t kWideOffset = 0xFEE0;
constexpr size_t kShownBytes = 24;
constexpr size_t kMaxIndent = 8;

}  // namespace

char Cursor::mark() const {
  if (peek() != '\xEF' || at + kWideMarkBytes > text.size()) return peek();
  size_t next = at;
  const char32_t narrow = next_character(text, next) - kWideOffset;
  return narrow > ' ' && narrow <= '~' && !is_word_byte(static_cast<char>(narrow)) ? static_cast<char>(narrow) : peek();
}

bool Cursor::sees(std::string_view lower) const {
  if (lower.size() > text.size() - at) return false;
  for (size_t i = 0; i < lower.size(); ++i) {
    if (to_lower(text[at + i]) != lower[i]) return false;
  }
  return true;
}

bool Cursor::take(std::string_view lower) {
  if (!sees(lower)) return false;
  at += lower.size();
  return true;
}

bool Cursor::take_mark(char wanted) {
  if (done() || mark() != wanted) return false;
  const bool is_wide = peek() != wanted;
  if (is_wide) note("replaced full-width punctuation");
  at += is_wide ? kWideMarkBytes : 1;
  return true;
}

void Cursor::skip_any(std::string_view characters) {
  at = std::min(text.find_first_not_of(characters, at), text.size());
}

void Cursor::skip_space() {
  do {
    while (is_space(peek())) ++at;
  } while (static_cast<unsigned char>(peek()) >= 0x80 && (take("\u00A0") || take("\u3000") || take("\uFEFF")));
}

std::string_view Cursor::take_name() {
  const size_t start = at;
  while (at - start <= kMaxToolNameBytes && is_tool_name_byte(peek()) && mark() == peek()) ++at;
  while (at > start && (text[at - 1] == ':' || text[at - 1] == '.')) --at;
  return text.substr(start, at - start);
}

std::string_view Cursor::take_line() {
  const size_t end = std::min(text.find('\n', at), text.size());
  std::string_view line = text.substr(at, end - at);
  at = std::min(end + 1, text.size());
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

void Cursor::note(std::string_view repair) {
  if (!std::ranges::contains(repairs, repair)) repairs.emplace_back(repair);
}

void Cursor::expected(std::string_view what) {
  if (done()) {
    fail_cut();
  } else {
    fail(concat({"Expected ", what, " at: ", abbreviate(rest(), kShownBytes)}));
  }
}

void Cursor::fail(std::string_view why) {
  if (!failed()) fault = why;
}

void Cursor::fail_cut() {
  if (failed()) return;
  at = text.size();
  cut = true;
  fault = kCutOffHint;
}

bool is_word_byte(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

bool starts_line(std::string_view text, size_t at) {
  for (size_t indent = 0; at > 0 && indent < kMaxIndent; --at, ++indent) {
    if (text[at - 1] != ' ' && text[at - 1] != '\t' && text[at - 1] != '*') break;
  }
  return at == 0 || text[at - 1] == '\n';
}

}  // namespace pipit::parser
