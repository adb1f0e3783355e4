#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pipit::parser {

/// A position in a reply, with what reading up to it has needed and found.
struct Cursor {
  std::string_view text;
  size_t at = 0;
  std::vector<std::string> repairs;
  /// The first thing that could not be read. Reading stops there.
  std::string fault;
  /// The fault is that the text ended.
  bool cut = false;

  bool done() const { return at >= text.size(); }
  bool failed() const { return !fault.empty(); }
  std::string_view rest() const { return text.substr(at); }
  char peek() const { return done() ? '\0' : text[at]; }
  /// The next character, with full-width punctuation as its ASCII twin.
  char mark() const;
  /// Whether the text goes on with `lower`, in any letter case.
  bool sees(std::string_view lower) const;
  /// A cursor at the same place, for looking ahead.
  Cursor probe() const { return {text, at}; }

  // Each moves past what it names, if that comes next.
  bool take(std::string_view lower);
  bool take_mark(char wanted);
  void skip_any(std::string_view characters);
  void skip_space();
  /// A tool's name, or a bare key.
  std::string_view take_name();
  /// The rest of the line, without its ending.
  std::string_view take_line();

  void note(std::string_view repair);
  /// Says what should have come next, or that the text was cut off if nothing does.
  void expected(std::string_view what);
  void fail(std::string_view why);
  void fail_cut();
};

inline constexpr std::string_view kFence = "```";
inline constexpr std::string_view kCutOffHint =
    "Your call was cut off, so nothing ran. Send it whole, with every quote and bracket closed, and shorter if you "
    "can.";

/// ASCII letters, digits and `_`.
bool is_word_byte(char c);
/// Whether only blanks and Markdown's emphasis precede `at` on its line.
bool starts_line(std::string_view text, size_t at);

}  // namespace pipit::parser
