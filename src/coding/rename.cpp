#include "coding/rename.h"

#include "base/text.h"
#include "coding/paths.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

/// Follows a text from left to right, and knows whether it is in code.
class Scanner {
 public:
  explicit Scanner(Language language) : python_(language == Language::python) {}

  bool in_code() const { return closer_.empty() || braces_ > 0; }

  /// Reads what stands at `at`, which is no identifier, and returns its length.
  size_t step(std::string_view text, size_t at) {
    const std::string_view rest = text.substr(at);
    if (closer_.empty()) return open(rest, at > 0 && to_lower(text[at - 1]) == 'f');
    if (rest[0] == '\\') return 2;
    if (rest[0] == '}' && braces_ > 0) --braces_;
    if (rest[0] == '{' && interpolates_ && (python_ || braces_ > 0 || text[at - 1] == '$')) ++braces_;
    // A lone quote, as in a regular expression, spoils no more than its line.
    const bool runs_off = rest[0] == '\n' && is_listed("\"|'", closer_);
    if (!runs_off && (braces_ > 0 || !rest.starts_with(closer_))) return 1;
    braces_ = 0;
    return std::exchange(closer_, "").size();
  }

 private:
  size_t open(std::string_view rest, bool after_f) {
    if (rest.starts_with(python_ ? "#" : "//")) closer_ = "\n";
    if (!python_ && rest.starts_with("/*")) closer_ = "*/";
    const bool is_string = starts_with_any(rest, "\"|'|`");
    if (is_string) closer_ = rest.substr(0, python_ && starts_with_any(rest, R"("""|''')") ? 3 : 1);
    interpolates_ = is_string && (python_ ? after_f : rest[0] == '`');
    return is_string ? closer_.size() : 1;
  }

  bool python_;
  std::string_view closer_;
  bool interpolates_ = false;
  int braces_ = 0;
};

/// Whether this place names a module or a file, which keeps its name.
bool names_a_module(std::string_view before, std::string_view after) {
  const std::string_view line = trim(before.substr(before.rfind('\n') + 1));
  const bool in_python_import = (line.starts_with("from") && !contains(line, " import")) || line == "import";
  return before.ends_with('/') || starts_with_any(after, ".py|.js|.mjs|.cjs|.ts") ||
         (in_python_import && !starts_with_any(after, " from|,"));
}

}  // namespace

std::string rename_in(std::string_view path, std::string_view text, std::string_view from, std::string_view to) {
  const Language language = language_of(path);
  Scanner scanner(language);
  std::string renamed;
  for (size_t at = 0; at < text.size();) {
    size_t end = at;
    while (end < text.size() && is_name_character(text[end])) ++end;
    if (end == at) end = std::min(text.size(), at + scanner.step(text, at));
    const std::string_view piece = text.substr(at, end - at);
    const std::string_view before = text.substr(0, at);
    bool renames = piece == from && !names_a_module(before, text.substr(end));
    if (renames && !is_code_like(from)) {
      const std::string_view line = trim(before.substr(before.rfind('\n') + 1));
      // A test's title starts with what it tests.
      const bool is_title = is_listed(R"(test("|test('|it("|it('|describe("|describe(')", line);
      // In a docstring or a comment, these mark it as code.
      const bool is_quoted_code = starts_with_any(line, ">>>|...") || text.substr(end).starts_with('(') ||
                                  (before.ends_with('`') && text.substr(end).starts_with('`'));
      renames = language != Language::other &&
                (is_quoted_code || scanner.in_code() || line.starts_with("__all__") || is_title);
    }
    renamed += renames ? to : piece;
    at = end;
  }
  return renamed;
}

}  // namespace pipit::coding
