// Strings, where most of a model's slips are, and where a wrong guess would corrupt what a tool receives.
#include <charconv>

#include "base/text.h"
#include "parser/literal.h"

namespace pipit::parser {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr size_t kMaxKeyLookahead = 100;

std::optional<char32_t> take_hex(Cursor& in, size_t digits) {
  const std::string_view hex = in.rest().substr(0, digits);
  unsigned code = 0;
  const char* end = std::from_chars(hex.data(), hex.data() + hex.size(), code, 16).ptr;
  if (static_cast<size_t>(end - hex.data()) < digits) return std::nullopt;
  in.at += digits;
  return code;
}

/// Whether `"name":` or `name=` comes next, as when a comma is missing.
bool sees_key(Cursor in) {
  in.text = in.text.substr(0, in.at + kMaxKeyLookahead);
  const bool is_quoted = in.take("\"") || in.take("'");
  const size_t start = in.at;
  while (is_word_byte(in.peek())) ++in.at;
  if (in.at == start || (is_quoted && !in.take("\"") && !in.take("'"))) return false;
  return in.mark() == ':' || in.mark() == '=';
}

/// Moves past the letters before a Python string, as in `rf"..."`, and returns them in lower case.
std::string take_prefix(Cursor& in) {
  const size_t size = in.rest().substr(0, 3).find_first_not_of("rfuRFU");
  if (size == std::string_view::npos || !std::string_view("\"'").contains(in.rest().substr(size, 1))) return "";
  in.at += size;
  return to_lower(in.text.substr(in.at - size, size));
}

bool is_windows_path(std::string_view text) { return text.size() > 2 && is_letter(text[0]) && text[1] == ':'; }

}  // namespace

std::optional<std::string> LiteralReader::string(char closer) {
  const std::string prefix = dialect_ == Dialect::python ? take_prefix(in_) : "";
  for (const std::string_view delimiter : {R"(""")", "'''", "\"", "'"}) {
    if (!in_.take(delimiter)) continue;
    if (delimiter != "\"") note_unless(Dialect::python, "replaced other quotes with double quotes");
    std::string text = quoted(delimiter, closer, prefix.contains("r"));
    if (prefix.contains("f") && text.find_first_of("{}") != std::string::npos) {
      in_.fail("Write the text itself, not an f-string.");
    }
    return text;
  }
  for (const std::string_view delimiter : {"<escape>", "<|\"|>"}) {
    if (in_.sees(delimiter)) return delimited(delimiter, delimiter);
  }
  if (!in_.sees("\u201C")) return std::nullopt;
  in_.note("replaced other quotes with double quotes");
  return delimited("\u201C", "\u201D");
}

std::string LiteralReader::delimited(std::string_view opener, std::string_view ending) {
  const size_t start = in_.at + opener.size();
  const size_t next_opener = opener == ending ? std::string_view::npos : in_.text.find(opener, start);
  const size_t end = in_.text.substr(0, next_opener).find(ending, start);
  if (end == std::string_view::npos) {
    if (next_opener == std::string_view::npos) in_.fail_cut();
    in_.fail(R"(Write strings in plain double quotes, as "text".)");
    return "";
  }
  in_.at = end + ending.size();
  return std::string(in_.text.substr(start, end - start));
}

std::string LiteralReader::quoted(std::string_view delimiter, char closer, bool is_raw) {
  std::string text;
  bool inside_pair = false;
  bool has_unknown_escape = false;
  bool has_rare_escape = false;
  bool has_control = false;
  while (!in_.done()) {
    const size_t start = in_.at;
    while (in_.peek() != delimiter[0] && in_.peek() != '\\' && static_cast<unsigned char>(in_.peek()) >= ' ') ++in_.at;
    text += in_.text.substr(start, in_.at - start);
    if (in_.peek() == '\\' && is_raw) {
      text += in_.rest().substr(0, 2);
      in_.at = std::min(in_.at + 2, in_.text.size());
    } else if (in_.peek() == '\\') {
      const char kind = escape(text, delimiter[0]);
      has_unknown_escape = has_unknown_escape || kind == 0;
      has_rare_escape = has_rare_escape || kind == 'b' || kind == 'f' || (is_letter(kind) && is_windows_path(text));
    } else if (!in_.take(delimiter)) {
      has_control = has_control || (!in_.done() && delimiter.size() == 1);
      if (!in_.done()) text += in_.text[in_.at++];
    } else if (delimiter == "'" && !text.empty() && is_letter(text.back()) && is_letter(in_.peek())) {
      in_.note("kept a quote inside a string");
      text += delimiter;
    } else if (delimiter.size() == 1 && !ends_string(closer, inside_pair)) {
      in_.note("kept a quote inside a string");
      text += delimiter;
      inside_pair = !inside_pair;
    } else {
      if (has_control) in_.note("kept a raw line break or tab inside a string");
      if (has_unknown_escape) note_unless(Dialect::python, "kept a backslash that escapes nothing");
      // In "C:\dir\new" or "\bword\d", one backslash is plainly meant as itself, so the other may be too.
      if (has_unknown_escape && has_rare_escape) in_.fail(R"(Write each backslash inside a string twice, as \\.)");
      if (inside_pair) in_.fail(R"(A string has a stray quote. Write each quote inside a string as \".)");
      return text;
    }
  }
  in_.fail_cut();
  return text;
}

/// Whether the quote just passed ends its string. One that does not is text, and must come in a pair.
bool LiteralReader::ends_string(char closer, bool inside_pair) const {
  if (closer == ':' || closer == '\0') return true;
  Cursor ahead = in_.probe();
  ahead.skip_space();
  if (ahead.done() || ahead.mark() == ',' || ahead.mark() == closer) return true;
  if (inside_pair) return false;
  // The first of a pair touches the words that it quotes.
  if (ahead.at > in_.at || ahead.peek() == '"' || ahead.peek() == '\'' || ahead.peek() == ':') return true;
  return ahead.sees("//") || ahead.sees("/*") || sees_key(ahead) || take_ending(ahead);
}

char LiteralReader::escape(std::string& text, char quote) {
  constexpr std::string_view kLetters = "\"\\/bfnrt'";
  constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t'";
  ++in_.at;
  const char kind = in_.peek();
  const bool is_python = dialect_ == Dialect::python;
  if (const size_t index = kLetters.find(kind);
      index != std::string_view::npos && (kind != '\'' || is_python || quote == kind)) {
    text += kMeanings[index];
    ++in_.at;
    return kind;
  }
  const size_t digits = kind == 'u' ? 4 : is_python && kind == 'x' ? 2 : is_python && kind == 'U' ? 8 : 0;
  if (digits > 0 && code_escape(text, digits)) return kind;
  text += '\\';
  return 0;
}

bool LiteralReader::code_escape(std::string& text, size_t digits) {
  Cursor ahead{in_.text, in_.at + 1};
  std::optional<char32_t> code = take_hex(ahead, digits);
  if (!code) return false;
  in_.at = ahead.at;
  if (*code >> 10U == 0xD800U >> 10U && ahead.take("\\u")) {
    const char32_t low = take_hex(ahead, 4).value_or(0);
    if (low >> 10U == 0xDC00U >> 10U) {
      code = 0x10000 + ((*code & 0x3FFU) << 10U) + (low & 0x3FFU);
      in_.at = ahead.at;
    }
  }
  const bool is_character = *code < 0xD800 || (*code > 0xDFFF && *code <= 0x10FFFF);
  append_character(text, is_character ? *code : kReplacement);
  return true;
}

}  // namespace pipit::parser
