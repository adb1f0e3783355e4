#include "coding/indent.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"

namespace pipit::coding {
namespace {

/// How a text is indented. The character is zero when it is not.
struct Style {
  char character = 0;
  int unit = 0;

  void learn(const Lines& lines) {
    for (const std::string_view line : lines) {
      // The stars of a block comment stand one column in.
      if (trim(line).empty() || trim(line).starts_with('*') || indentation(line).empty()) continue;
      if (character == 0) character = line[0];
      if (line[0] == character) unit = character == '\t' ? 1 : std::gcd(unit, width(line));
    }
  }
  static int width(std::string_view line) { return static_cast<int>(indentation(line).size()); }
};

Failure misfit() {
  return {R"(The indentation does not fit the file. Give "old" and "new" as whole lines, indented as the file is.)"};
}

/// Whether the later lines are already indented for a first line that stands at `indent`.
bool continues_at(std::string_view indent, const Lines& lines) {
  bool must_go_deeper = trim(lines[0]).ends_with(':') || trim(lines[0]).ends_with('{');
  for (size_t i = 1; i < lines.size(); ++i) {
    if (trim(lines[i]).empty()) continue;
    if (!lines[i].starts_with(indent) || (must_go_deeper && indentation(lines[i]) == indent)) return false;
    must_go_deeper = false;
  }
  return true;
}

bool closes_a_block(std::string_view text) {
  int depth = 0;
  return std::ranges::any_of(text, [&](char c) { return (depth += c == '{' ? 1 : c == '}' ? -1 : 0) < 0; });
}

}  // namespace

Result<std::vector<std::string>> reindent(std::string_view text, const Lines& matched, const Lines& old_lines,
                                          const Lines& new_lines) {
  Style file;
  file.learn(matched);
  file.learn(lines_of(text));
  Style given;
  given.learn(old_lines);
  given.learn(new_lines);
  const bool converts = file.character != 0 && given.character != 0 && file.character != given.character;
  const int scale = converts ? file.unit : 1;
  const int divisor = converts ? given.unit : 1;
  const char character = file.character != 0 ? file.character : given.character;

  size_t anchor = 0;
  while (trim(old_lines[anchor]).empty()) ++anchor;
  const auto width_for = [&](std::string_view line) {
    return Style::width(matched[anchor]) + (Style::width(line) - Style::width(old_lines[anchor])) * scale / divisor;
  };
  for (size_t i = 0; i < old_lines.size(); ++i) {
    if (trim(old_lines[i]).empty()) continue;
    if (indentation(matched[i]) != std::string(std::max(width_for(old_lines[i]), 0), character)) return misfit();
  }
  std::vector<std::string> fitted;
  for (const std::string_view line : new_lines) {
    std::string& result = fitted.emplace_back();
    if (trim(line).empty()) continue;
    if (width_for(line) < 0) return misfit();
    result.assign(width_for(line), character).append(line.substr(indentation(line).size()));
  }
  return fitted;
}

Result<std::string> fit_after_indentation(std::string_view text, size_t start, std::string_view old_text,
                                          std::string_view new_text) {
  const std::string_view before = text.substr(0, start);
  const std::string_view skipped = before.substr(before.rfind('\n') + 1);
  const Lines old_lines = lines_of(old_text);
  const Lines new_lines = lines_of(new_text);
  if (skipped.empty() || !trim(skipped).empty() || old_text.starts_with('\n') || new_lines.size() < 2) {
    return std::string(new_text);
  }
  const std::string line = concat({skipped, old_lines[0]});
  if (old_lines.size() > 1 || continues_at(indentation(line), new_lines)) return std::string(new_text);

  // A line that leaves the block after a gap, or closes it, may be meant for the margin or for the block.
  if (new_text.contains("\n\n") || closes_a_block(new_text)) return misfit();
  Result<std::vector<std::string>> fitted = reindent(text, {line}, old_lines, new_lines);
  if (!fitted) return fitted.failure();
  if (!fitted->front().starts_with(skipped)) return misfit();
  return concat({std::string_view(join(*fitted, "\n")).substr(skipped.size()), new_text.ends_with('\n') ? "\n" : ""});
}

}  // namespace pipit::coding
