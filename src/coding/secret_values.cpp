#include "coding/secret_values.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"

namespace pipit::coding {
namespace {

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
  while (end < rest.size() && (quote == 1 ? rest[end] != rest[0] : ends.find(rest[end]) == std::string_view::npos)) {
    end = std::min(rest.size(), end + (quote == 1 && rest[end] == '\\' ? 2 : 1));
  }
  const std::string_view word = rest.substr(quote, end - quote);
  rest = trim(rest.substr(std::min(rest.size(), end + quote)));
  return trim(word);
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
        const std::string_view value = take_word(rest, contains(line.substr(0, 2), "{") ? ",}" : "");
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

  const auto add_parts = [&](std::string_view text, size_t length) {
    for (size_t at = 0; at + length <= text.size(); ++at) pieces_.insert(std::string(text.substr(at, length)));
    lengths_.insert(length);
  };
  add_parts(value, std::min(value.size(), kLongestPiece));
  for (size_t start = 0; start < value.size(); ++start) {
    size_t end = start;
    while (end < value.size() && is_key_character(value[end])) ++end;
    const std::string_view run = value.substr(start, end - start);
    if (run.size() >= kShortestKey && (is_sensitive || std::ranges::any_of(run, is_digit))) add_parts(run, kPartBytes);
    start = end;
  }
}

std::string SecretValues::mask(std::string_view text) const {
  if (pieces_.empty()) return std::string(text);
  std::string masked;
  size_t hidden_to = 0;
  bool hiding = false;
  for (size_t at = 0; at < text.size(); ++at) {
    // Most places start no piece, which one lookup shows.
    const std::string_view start = text.substr(at, kShortestPassword);
    if (const auto next = pieces_.lower_bound(start); next != pieces_.end() && next->starts_with(start)) {
      for (const size_t length : lengths_) {
        if (at + length <= text.size() && pieces_.contains(text.substr(at, length))) {
          hidden_to = std::max(hidden_to, at + length);
        }
      }
    }
    if (at < hidden_to && !hiding) masked += "[secret]";
    hiding = at < hidden_to;
    if (!hiding) masked += text[at];
  }
  return masked;
}

}  // namespace pipit::coding
