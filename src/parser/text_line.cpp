#include "parser/text_line.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "parser/literal.h"

namespace pipit::parser {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kQuotes = "\"'`";

bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

/// The end of the quoted text that `text` starts with, or 0.
size_t quoted_length(std::string_view text) {
  if (text.empty() || !kQuotes.contains(text.substr(0, 1))) return 0;
  size_t end = 1;
  while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
  return end < text.size() ? end + 1 : 0;
}

/// Backslashes stay, since patterns and paths need them, except before the quote itself.
std::string unquoted(std::string_view text) {
  if (text.empty() || quoted_length(text) != text.size()) return std::string(text);
  return replace_all(text.substr(1, text.size() - 2), concat({"\\", text.substr(0, 1)}), text.substr(0, 1));
}

std::string_view take_word(std::string_view& line) {
  size_t end = quoted_length(line);
  if (line.starts_with('[')) end = line.find(']') + 1;
  const std::string_view word = line.substr(0, line.find_first_of(kBlanks, end));
  line = trim(line.substr(word.size()));
  return word;
}

class LineFiller {
 public:
  LineFiller(const Tool& tool, std::span<const Schema::Property> parameters, std::string_view line, Json& arguments)
      : tool_(tool), open_(parameters.begin(), parameters.end()), line_(line), arguments_(arguments) {}

  /// Returns what no parameter took.
  std::string_view fill() {
    while (!line_.empty() && !open_.empty()) {
      if (!fill_named() && !fill_range()) give(0, takes_the_rest() ? take_text() : take_word(line_));
    }
    return line_;
  }

 private:
  void give(size_t index, std::string_view word) {
    const std::string_view name = open_[index].name;
    append_member(arguments_, std::string(name), typed_argument(&tool_, name, unquoted(word)));
    open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  /// The parameter that `text` names, as in `path=a.py`.
  std::optional<size_t> named_by(std::string_view text) const {
    for (size_t i = 0; i < open_.size(); ++i) {
      if (text.starts_with(open_[i].name) && text.substr(open_[i].name.size()).starts_with('=')) return i;
    }
    return std::nullopt;
  }

  bool fill_named() {
    const std::optional<size_t> index = named_by(line_);
    if (!index) return false;
    line_.remove_prefix(open_[*index].name.size() + 1);
    std::string_view word = open_.size() == 1 ? std::exchange(line_, "") : take_word(line_);
    if (word.ends_with(',') && named_by(line_)) word.remove_suffix(1);
    give(*index, word);
    return true;
  }

  bool is_integer(size_t index) const {
    return index < open_.size() && (tool_.parameters.types(*open_[index].node) & ~kNullType) == kIntegerType;
  }

  bool fill_range() {
    std::string_view after = line_;
    const std::vector<std::string_view> ends = split(take_word(after), '-');
    if (ends.size() != 2 || !is_digits(ends[0]) || !is_digits(ends[1]) || !is_integer(0) || !is_integer(1))
      return false;
    give(0, ends[0]);
    give(0, ends[1]);
    line_ = after;
    return true;
  }

  /// Text may hold spaces when no later parameter could be meant by them. After other text that is optional, it is
  /// more likely that the first value needed quotes.
  bool takes_the_rest() const {
    const auto is_text = [&](const Schema::Property& parameter) { return takes_text(tool_, parameter); };
    if (!is_text(open_[0]) || std::any_of(open_.begin() + 1, open_.end(), is_text)) return false;
    return open_[0].required || arguments_.empty();
  }

  /// The rest of the line, short of the last words if the later parameters can take them.
  std::string_view take_text() {
    std::string_view text = line_;
    for (size_t later = 1; later < open_.size(); ++later) {
      const size_t blank = text.find_last_of(kBlanks);
      if (blank == std::string_view::npos) break;
      const std::string_view word = text.substr(blank + 1);
      const bool is_numeric = word.find_first_not_of("0123456789.-") == std::string_view::npos;
      if (!is_numeric && word != "true" && word != "false" && !named_by(word)) break;
      text = trim(text.substr(0, blank));
    }
    line_ = trim(line_.substr(text.size()));
    return text;
  }

  const Tool& tool_;
  std::vector<Schema::Property> open_;
  std::string_view line_;
  Json& arguments_;
};

}  // namespace

bool takes_text(const Tool& tool, const Schema::Property& parameter) {
  return (tool.parameters.types(*parameter.node) & kStringType) != 0;
}

void fill_from_line(const Tool& tool, std::span<const Schema::Property> parameters, std::string_view line,
                    Json& arguments, Cursor& in) {
  const std::string_view left = LineFiller(tool, parameters, line, arguments).fill();
  if (left.empty()) return;
  in.fail(
      concat({quote(tool.name), " has no parameter for ", quote(left), ". Put quotes around a value with spaces."}));
}

Json typed_argument(const Tool* tool, std::string_view name, std::string_view text) {
  if (tool == nullptr) return std::string(text);
  for (const Schema::Property& parameter : tool->parameters.parameters()) {
    if (parameter.name != name || takes_text(*tool, parameter)) continue;
    if (std::optional<Json> value = read_literal(text)) return std::move(*value);
  }
  return std::string(text);
}

}  // namespace pipit::parser
