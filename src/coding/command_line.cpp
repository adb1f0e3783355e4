#include "coding/command_line.h"

#include <algorithm>

#include "base/text.h"

namespace pipit::coding {
namespace {

/// Whoever approves a command must be able to read all of it.
constexpr size_t kMaxCommandBytes = 2000;
constexpr std::string_view kShellSigns = "|&;<>`$";

}  // namespace

Result<std::vector<std::string>> split_command(std::string_view line) {
  line = trim(line);
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' '; };
  if (line.empty() || line.size() > kMaxCommandBytes || std::ranges::any_of(line, is_control)) {
    return Failure{"Give one line of up to 2,000 bytes. Put a longer script in a file."};
  }
  std::vector<std::string> words(1);
  char quote = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    const char next = at + 1 < line.size() ? line[at + 1] : '\0';
    if (c == '\\' && quote != '\'' && (next == '"' || next == '\\' || (quote == 0 && (next == ' ' || next == '\'')))) {
      words.back() += line[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (quote == 0 && kShellSigns.contains(c)) {
      return Failure{concat({"There is no shell, so ", line.substr(at, 1),
                             " does nothing. Run one program at a time, or put it in quotes."})};
    } else if (quote != 0 || c != ' ') {
      words.back() += c;
    } else if (next != ' ') {
      words.emplace_back();
    }
  }
  if (quote != 0) return Failure{"A quote is not closed."};
  return words;
}

}  // namespace pipit::coding
