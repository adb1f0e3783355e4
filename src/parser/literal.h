#pragma once

#include <optional>

#include "base/json.h"
#include "parser/cursor.h"

namespace pipit::parser {

inline constexpr int kMaxValueDepth = 64;
inline constexpr size_t kMaxMembers = 1000;

/// What is right as written. Whatever else has one reading is accepted too, and noted as a repair.
enum class Dialect { json, python, gemma };

/// The arguments of a call as they were written. An object here may hold a key twice.
struct Arguments {
  Json named = Json::object();
  std::vector<Json> positional;
};

/// Reads values as models write them. After a fault, which the cursor holds, it returns what it had read by then.
class LiteralReader {
 public:
  LiteralReader(Cursor& cursor, Dialect dialect) : in_(cursor), dialect_(dialect) {}

  Json value();
  /// `a=1, b=2` or `1, 2`, through `closer`.
  Arguments arguments(char closer);
  /// Whether a word without quotes was read, as in a signature or a sentence.
  bool saw_bare_word() const { return saw_bare_word_; }

 private:
  Json value_before(char closer);
  bool sees_set() const;
  Json list(char closer);
  Arguments members(char closer, bool is_call);
  std::optional<std::string> key();
  bool has_entry(char closer, bool is_first);
  Json bare_value();
  void skip_space();
  void note_unless(Dialect native, std::string_view repair);

  // In literal_strings.cpp. `closer` ends the list or object around the string, and is ':' for a key.
  std::optional<std::string> string(char closer);
  std::string delimited(std::string_view opener, std::string_view ending);
  std::string quoted(std::string_view delimiter, char closer, bool is_raw);
  bool ends_string(char closer, bool inside_pair) const;
  /// Returns the character after the backslash, or 0 when the escape is unknown.
  char escape(std::string& text, char quote);
  bool code_escape(std::string& text, size_t digits);

  Cursor& in_;
  Dialect dialect_;
  int depth_ = 0;
  bool saw_bare_word_ = false;
  /// The brackets at the end did not match, and stand for all that were open.
  bool closed_all_ = false;
};

/// Moves past closing brackets if nothing of the call follows them. Says whether the call's text visibly ends there.
bool take_ending(Cursor& cursor);

/// The one value that `text` holds, read leniently.
std::optional<Json> read_literal(std::string_view text);

/// Of a key that an object holds twice, keeps the last value, as `JSON.parse` does.
void drop_repeated_keys(Json& value);

/// Adds a member without looking for an earlier one of that name.
void append_member(Json& object, std::string key, Json value);

}  // namespace pipit::parser
