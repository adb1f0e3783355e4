#include "coding/secret_values.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/encodings.h"
#include "coding/line_diff.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kMask = "[secret]";
constexpr size_t kShortestPassword = 4;
constexpr size_t kShortestValue = 6;
constexpr size_t kShortestKey = 16;
constexpr size_t kPartBytes = 8;
/// Masking takes a lookup for each length that a piece has, so a longer value is known by its parts.
constexpr size_t kLongestPiece = 64;
constexpr std::string_view kSensitiveNames = "secret|pass|pwd|token|key|credential|auth|salt|private|dsn";

bool is_key_character(char c) { return is_name_character(c) || c == '-' || c == '+' || c == '/'; }

/// A word, a number, an address or a version, which other output is full of.
bool is_ordinary(std::string_view value) {
  const auto is_wordy = [](char c) { return (c >= 'a' && c <= 'z') || c == '.' || c == '/'; };
  const auto is_numeric = [](char c) { return is_digit(c) || c == '.'; };
  return std::ranges::all_of(value.substr(1), is_wordy) || std::ranges::all_of(value, is_numeric);
}

/// Takes a quoted text from the front, or else what comes before one of `ends`.
std::string_view take_word(std::string_view& rest, std::string_view ends) {
  const size_t quote = starts_with_any(rest, "\"|'") ? 1 : 0;
  size_t end = quote;
  while (end < rest.size() && (quote == 1 ? rest[end] != rest[0] : !ends.contains(rest[end]))) {
    end = std::min(rest.size(), end + (quote == 1 && rest[end] == '\\' ? 2 : 1));
  }
  const std::string_view word = rest.substr(quote, end - quote);
  rest = trim(rest.substr(std::min(rest.size(), end + quote)));
  return trim(word);
}

/// Masks a text, and gives `hidden` what each mask stands for. One that the text had already stands for itself.
std::string masked(std::string_view text, const std::vector<bool>& marks, size_t offset,
                   std::vector<std::string_view>& hidden) {
  std::string shown;
  for (size_t at = 0; at < text.size();) {
    size_t end = at;
    while (end < text.size() && marks[offset + end] && text[end] != '\n' && text[end] != '\r') ++end;
    if (end == at && text.substr(at).starts_with(kMask)) end += kMask.size();
    if (end == at) {
      shown += text[at++];
      continue;
    }
    shown += kMask;
    hidden.push_back(text.substr(at, end - at));
    at = end;
  }
  return shown;
}

uint32_t start_at(const char* text) {
  static_assert(sizeof(uint32_t) <= kShortestPassword);
  uint32_t start = 0;
  std::memcpy(&start, text, sizeof start);
  return start;
}

bool has_mark(const std::vector<bool>& marks) { return std::find(marks.begin(), marks.end(), true) != marks.end(); }

void mark(std::vector<bool>& marks, size_t start, size_t end) {
  for (size_t at = start; at < end; ++at) marks[at] = true;
}

}  // namespace

void SecretValues::learn(std::string_view text, bool surely_secret) {
  for (const std::string_view line : lines_of(text)) {
    for (std::string_view rest = trim(line); !rest.empty();) {
      rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("{}[],# \t")));
      const std::string_view name = take_word(rest, "=:");
      if (!starts_with_any(rest, "=|:") || trim(rest.substr(1)).starts_with('=') || rest.size() == 1) {
        // Key material has no name, and may end in padding. .netrc puts a space between a name and its value.
        const std::vector<std::string_view> words = split(name, ' ');
        for (size_t i = 0; i < words.size(); ++i) {
          if (i > 0 && words[i - 1] == "password") add(words[i - 1], words[i], surely_secret);
          if (words[i].size() >= kShortestKey) add("", words[i], surely_secret);
        }
        if (starts_with_any(rest, "=|:")) break;
        continue;
      }
      rest = trim(rest.substr(1));
      if (rest.starts_with("//")) {
        add("", concat({name, ":", std::exchange(rest, "")}), surely_secret);
      } else if (!starts_with_any(rest, "{|[")) {
        const bool is_quoted = starts_with_any(rest, "\"|'");
        const std::string_view value = take_word(rest, line.substr(0, 2).contains("{") ? ",}" : "");
        add(name, is_quoted ? value : trim(value.substr(0, value.find(" #"))), surely_secret);
      }
    }
  }
}

void SecretValues::add(std::string_view name, std::string_view value, bool surely_secret) {
  const size_t user = value.find("://");
  if (const size_t host = value.rfind('@'); user != std::string_view::npos && host != std::string_view::npos) {
    const size_t colon = value.find(':', user + 1);
    if (colon < host) add("password", value.substr(colon + 1, host - colon - 1), true);
  }
  const bool is_sensitive = contains_any(to_lower(name), kSensitiveNames);
  if (value.size() < (is_sensitive ? kShortestPassword : kShortestValue)) return;
  if (is_listed("true|false|null|none", to_lower(value))) return;
  if (!is_sensitive && (!surely_secret || is_ordinary(value))) return;

  const bool may_be_code = is_ordinary(value) || (!is_sensitive && std::ranges::none_of(value, is_digit));
  const auto add_parts = [&](std::string_view text, size_t length) {
    for (size_t at = 0; at + length <= text.size(); ++at) {
      pieces_.emplace(text.substr(at, length), may_be_code);
      std::vector<size_t>& lengths = lengths_by_start_[start_at(&text[at])];
      if (!std::ranges::contains(lengths, length)) lengths.push_back(length);
    }
  };
  add_parts(value, std::min(value.size(), kLongestPiece));
  // A program that reads the file undoes its escapes.
  const std::string unescaped = without_backslash_escapes(value).bytes;
  if (unescaped.size() >= kShortestPassword) add_parts(unescaped, std::min(unescaped.size(), kLongestPiece));
  for (size_t start = 0; start < value.size(); ++start) {
    size_t end = start;
    while (end < value.size() && is_key_character(value[end])) ++end;
    const std::string_view run = value.substr(start, end - start);
    if (run.size() >= kShortestKey && (is_sensitive || std::ranges::any_of(run, is_digit))) add_parts(run, kPartBytes);
    start = end;
  }
}

SecretValues::Marks SecretValues::plain_marks(std::string_view text, Text kind) const {
  Marks marks(text.size());
  for (size_t at = 0; at + kShortestPassword <= text.size(); ++at) {
    const auto lengths = lengths_by_start_.find(start_at(&text[at]));
    if (lengths == lengths_by_start_.end()) continue;
    for (const size_t length : lengths->second) {
      const auto piece = at + length <= text.size() ? pieces_.find(text.substr(at, length)) : pieces_.end();
      if (piece == pieces_.end()) continue;
      const bool is_string =
          at > 0 && starts_with_any(text.substr(at - 1), "\"|'") && text.substr(at + length).starts_with(text[at - 1]);
      if (kind == Text::output || !piece->second || is_string) mark(marks, at, at + length);
    }
  }
  return marks;
}

SecretValues::Marks SecretValues::marks_with_base64(std::string_view text, Text kind) const {
  Marks marks = plain_marks(text, kind);
  for (const Base64Run& run : base64_runs(text)) {
    const Marks inside = plain_marks(run.readings, Text::output);
    if (has_mark(inside)) mark(marks, run.start, run.end);
  }
  return marks;
}

SecretValues::Marks SecretValues::marks(std::string_view text, Text kind) const {
  Marks marks = marks_with_base64(text, kind);
  const auto add_from = [&](const Decoded& decoded) {
    if (decoded.bytes == text) return;
    const Marks inside = marks_with_base64(decoded.bytes, kind);
    if (!has_mark(inside)) return;
    for (size_t at = 0; at < inside.size(); ++at) {
      if (inside[at]) mark(marks, decoded.places[at], decoded.places[at + 1]);
    }
  };
  if (text.contains("\\")) add_from(without_backslash_escapes(text));
  if (text.contains("%")) add_from(without_percent_escapes(text, false));
  if (text.contains("+")) add_from(without_percent_escapes(text, true));
  return marks;
}

std::string SecretValues::mask(std::string_view text, Text kind) const {
  const Marks all = pieces_.empty() ? Marks() : marks(text, kind);
  std::vector<std::string_view> hidden;
  return has_mark(all) ? masked(text, all, 0, hidden) : std::string(text);
}

std::optional<std::string> SecretValues::unmask(std::string_view original, std::string_view edited) const {
  if (pieces_.empty() || !edited.contains(kMask)) return std::string(edited);
  const Marks all = marks(original, Text::source);
  if (!has_mark(all)) return std::string(edited);
  const Lines old_lines = split(original, '\n');
  const Lines new_lines = split(edited, '\n');
  std::vector<std::vector<std::string_view>> hidden(old_lines.size());
  std::vector<std::string> shown;
  for (const std::string_view line : old_lines)
    shown.push_back(masked(line, all, line.data() - original.data(), hidden[shown.size()]));

  std::vector<std::string> lines;
  size_t copied = 0;
  for (const Hunk& hunk : diff_lines(Lines(shown.begin(), shown.end()), new_lines)) {
    for (; copied < hunk.old_start; ++copied) lines.emplace_back(old_lines[copied]);
    // In lines that were changed, the values keep their order.
    std::vector<std::string_view> values;
    for (; copied < hunk.old_end; ++copied) values.insert(values.end(), hidden[copied].begin(), hidden[copied].end());
    size_t used = 0;
    for (size_t i = hunk.new_start; i < hunk.new_end; ++i) {
      std::string& line = lines.emplace_back(new_lines[i]);
      for (size_t at = line.find(kMask); at != std::string::npos; at = line.find(kMask, at + values[used++].size())) {
        if (used == values.size()) return std::nullopt;
        line.replace(at, kMask.size(), values[used]);
      }
    }
    if (used > 0 && used < values.size()) return std::nullopt;
  }
  for (; copied < old_lines.size(); ++copied) lines.emplace_back(old_lines[copied]);
  return join(lines, "\n");
}

}  // namespace pipit::coding
