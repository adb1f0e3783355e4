#include "coding/edit.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/indent.h"
#include "coding/placeholder.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr size_t kNone = std::string_view::npos;

/// A part of the plain text, and what takes its place.
struct Replacement {
  size_t start;
  size_t end;
  std::string text;
};

struct Shared {
  size_t start = 0;
  size_t end = 0;
};

/// How many lines two texts have in common at each end.
Shared shared_lines(const Lines& a, const Lines& b) {
  const size_t most = std::min(a.size(), b.size());
  Shared shared;
  while (shared.start < most && a[shared.start] == b[shared.start]) ++shared.start;
  while (shared.start + shared.end < most && a[a.size() - 1 - shared.end] == b[b.size() - 1 - shared.end]) ++shared.end;
  return shared;
}

/// The first two places where `part`, which is not empty, starts. Knuth-Morris-Pratt keeps the time linear.
template <typename Items>
std::vector<size_t> places_of(const Items& part, const Items& items) {
  std::vector<size_t> fallback(part.size());
  const auto extended = [&](size_t matched, const auto& item) {
    while (matched > 0 && (matched == part.size() || part[matched] != item)) matched = fallback[matched - 1];
    return part[matched] == item ? matched + 1 : 0;
  };
  for (size_t i = 1; i < part.size(); ++i) fallback[i] = extended(fallback[i - 1], part[i]);
  std::vector<size_t> places;
  for (size_t i = 0, matched = 0; i < items.size() && places.size() < 2; ++i) {
    matched = extended(matched, items[i]);
    if (matched == part.size()) places.push_back(i + 1 - matched);
  }
  return places;
}

bool is_unique(std::string_view text, std::string_view part) { return places_of(part, text).size() == 1; }

/// Where an offset in the plain text is in the bytes.
size_t byte_offset(std::string_view bytes, size_t offset) {
  size_t at = bytes.starts_with(kBom) ? kBom.size() : 0;
  for (; offset > 0; --offset) at += bytes.substr(at).starts_with("\r\n") ? 2 : 1;
  return at;
}

/// Gives each line of `text` the ending of the line that it replaces, or of the nearest one.
std::string with_line_endings(std::string_view text, std::string_view replaced, bool crlf_nearby) {
  Lines old_lines = split(replaced, '\n');
  std::vector<char> crlf;
  for (size_t i = 0; i + 1 < old_lines.size(); ++i) {
    crlf.push_back(static_cast<char>(old_lines[i].ends_with('\r')));
    old_lines[i].remove_suffix(crlf.back());
  }
  if (crlf.empty()) crlf.push_back(static_cast<char>(crlf_nearby));

  const Lines lines = split(text, '\n');
  const size_t shared_end = shared_lines(old_lines, lines).end;
  std::string result;
  for (size_t i = 0; i + 1 < lines.size(); ++i) {
    const size_t from_end = lines.size() - i;
    const size_t model = from_end <= shared_end ? old_lines.size() - from_end : i;
    result.append(lines[i]).append(crlf[std::min(model, crlf.size() - 1)] != 0 ? "\r\n" : "\n");
  }
  return result.append(lines.back());
}

Result<std::string> splice(std::string_view bytes, const Replacement& replacement) {
  const size_t start = byte_offset(bytes, replacement.start);
  const size_t end = byte_offset(bytes, replacement.end);
  const std::string_view replaced = bytes.substr(start, end - start);
  if (!is_utf8(bytes) && !(is_ascii(replacement.text) && is_ascii(replaced))) {
    return Failure{"This file is not UTF-8, so only its ASCII text can be changed, with edit_file."};
  }
  if (const std::string_view line = find_placeholder(plain_text(replaced), replacement.text); !line.empty()) {
    return Failure{concat({"Not written: \"", abbreviate(line, 80), "\" stands in for code that would be lost. ",
                           "Use edit_file on just the lines that change."})};
  }
  const size_t newline = std::min(bytes.find('\n', end), bytes.rfind('\n'));
  const bool crlf_nearby = newline != kNone && newline > 0 && bytes[newline - 1] == '\r';
  return concat(
      {bytes.substr(0, start), with_line_endings(replacement.text, replaced, crlf_nearby), bytes.substr(end)});
}

/// Each line with its runs of white space made single spaces, and none at its ends.
std::vector<std::string> squeezed(const Lines& lines) {
  std::vector<std::string> result;
  for (const std::string_view line : lines) {
    std::string& text = result.emplace_back();
    for (const char c : trim(line)) {
      if (!is_space(c) || text.back() != ' ') text += is_space(c) ? ' ' : c;
    }
  }
  return result;
}

std::string closest_lines(const Lines& lines, std::string_view old_text) {
  constexpr size_t kMostLines = 12;
  const Names wanted = name_set(old_text);
  const size_t window = std::clamp<size_t>(lines_of(old_text).size(), 1, kMostLines);
  std::vector<int> scores;
  int score = 0;
  int best_score = 0;
  size_t best_end = window;
  for (const std::string_view line : lines) {
    int& own = scores.emplace_back();
    for (const std::string& name : name_set(line)) own += wanted.contains(name) ? static_cast<int>(name.size()) : 0;
    score += own - (scores.size() > window ? scores[scores.size() - 1 - window] : 0);
    if (score > best_score) best_end = std::max(scores.size(), window);
    best_score = std::max(score, best_score);
  }
  const size_t first = best_end - std::min(best_end, window + 1);
  return concat({"The closest lines, from line ", std::to_string(first + 1), ":\n",
                 abbreviate(text_of_lines(lines, first, best_end + 1), 1500)});
}

Failure ambiguous() {
  return {R"("old" is in the file more than once. Add a nearby line to tell which one you mean.)"};
}

/// Whole lines that differ from `old_text` only in white space. Nothing is found when `start` is `kNone`.
Result<Replacement> match_loosely(std::string_view text, std::string_view old_text, std::string_view new_text) {
  const Lines lines = lines_of(text);
  const Lines old_lines = lines_of(old_text);
  const std::vector<std::string> haystack = squeezed(lines);
  const std::vector<std::string> needle = squeezed(old_lines);
  const std::vector<size_t> places = places_of(needle, haystack);
  if (places.empty()) return Replacement{kNone, kNone, ""};
  if (places.size() > 1) return ambiguous();

  const Lines matched(lines.data() + places[0], lines.data() + places[0] + needle.size());
  const Lines new_lines = lines_of(new_text);
  Result<std::vector<std::string>> fitted = reindent(text, matched, old_lines, new_lines);
  if (!fitted) return fitted.failure();
  // Lines that the edit only repeats stay as the file has them.
  const Shared shared = shared_lines(old_lines, new_lines);
  for (size_t i = 0; i < shared.start; ++i) (*fitted)[i] = matched[i];
  for (size_t i = 1; i <= shared.end; ++i) (*fitted)[new_lines.size() - i] = matched[matched.size() - i];
  const size_t end = static_cast<size_t>(matched.back().data() - text.data()) + matched.back().size();
  return Replacement{static_cast<size_t>(matched.front().data() - text.data()),
                     std::min(text.size(), end + (new_lines.empty() ? 1 : 0)), join(*fitted, "\n")};
}

}  // namespace

Result<std::string> apply_edit(std::string_view bytes, std::string_view old_given, std::string_view new_given) {
  const std::string text = plain_text(bytes);
  const std::string old_text = plain_text(old_given);
  const std::string new_text = plain_text(new_given);
  if (trim(old_text).empty()) return Failure{R"("old" is empty. Give the lines to replace, or use write_file.)"};

  if (const std::vector<size_t> places = places_of<std::string_view>(old_text, text); !places.empty()) {
    if (places.size() > 1) return ambiguous();
    const size_t start = places[0];
    Result<std::string> fitted = fit_after_indentation(text, start, old_text, new_text);
    if (!fitted) return fitted;
    return splice(bytes, {start, start + old_text.size(), std::move(*fitted)});
  }
  const Result<Replacement> loose = match_loosely(text, old_text, new_text);
  if (!loose) return loose.failure();
  if (loose->start != kNone) return splice(bytes, *loose);
  return Failure{concat({R"("old" is not in the file. )", closest_lines(lines_of(text), old_text)})};
}

Result<std::string> overwrite(std::string_view bytes, std::string_view content) {
  return splice(bytes, {0, plain_text(bytes).size(), plain_text(content)});
}

Edit edit_between(std::string_view before, std::string_view after) {
  const Lines old_lines = split(before, '\n');
  const Lines new_lines = split(after, '\n');
  const Shared shared = shared_lines(old_lines, new_lines);
  // Context doubles until the old text can be in only one place.
  for (size_t context = 0;; context = context * 2 + 1) {
    const size_t first = shared.start - std::min(context, shared.start);
    const size_t left_out = shared.end - std::min(context, shared.end);
    Edit edit{text_of_lines(old_lines, first, old_lines.size() - left_out),
              text_of_lines(new_lines, first, new_lines.size() - left_out)};
    if (edit.old_text.empty() || edit.new_text.empty()) continue;
    edit.old_text.pop_back();
    edit.new_text.pop_back();
    if ((first == 0 && left_out == 0) || (!trim(edit.old_text).empty() && is_unique(before, edit.old_text)))
      return edit;
  }
}

}  // namespace pipit::coding
