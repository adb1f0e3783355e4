#include "coding/words.h"

#include <algorithm>

#include "base/text.h"
#include "language/stem.h"

namespace pipit::coding {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool starts_hump(std::string_view name, size_t at) { return at > 0 && is_upper(name[at]) && name[at - 1] >= 'a'; }

bool any_item(std::string_view list, std::string_view text, bool (*fits)(std::string_view, std::string_view),
              char separator = '|') {
  for (size_t start = 0; start < list.size();) {
    const size_t end = std::min(list.find(separator, start), list.size());
    if (fits(text, list.substr(start, end - start))) return true;
    start = end + 1;
  }
  return false;
}

void add_stem(Names& stems, std::string_view word) {
  constexpr size_t kShortest = 3;
  std::string stem = pipit::stem(to_lower(word));
  // Code names a thing after what it does: "parser", "validation".
  for (const std::string_view ending : {"ion", "er", "e"}) {
    if (stem.ends_with(ending) && stem.size() >= ending.size() + kShortest) stem.resize(stem.size() - ending.size());
  }
  if (stem.size() >= kShortest) stems.insert(std::move(stem));
}

}  // namespace

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

std::vector<std::string_view> names_in(std::string_view text) {
  std::vector<std::string_view> names;
  for (size_t start = 0; start < text.size(); ++start) {
    size_t end = start;
    while (end < text.size() && is_name_character(text[end])) ++end;
    if (end > start && !is_digit(text[start])) names.push_back(text.substr(start, end - start));
    start = end;
  }
  return names;
}

Names name_set(std::string_view text) {
  Names names;
  for (const std::string_view name : names_in(text)) names.insert(std::string(name));
  return names;
}

bool has_name(std::string_view text, std::string_view part) {
  for (size_t at = text.find(part); !part.empty() && at != std::string_view::npos; at = text.find(part, at + 1)) {
    const size_t end = at + part.size();
    if ((at == 0 || !is_name_character(text[at - 1])) && (end == text.size() || !is_name_character(text[end]))) {
      return true;
    }
  }
  return false;
}

bool is_code_like(std::string_view name) {
  for (size_t i = 0; i < name.size(); ++i) {
    if (name[i] == '_' || starts_hump(name, i)) return true;
  }
  return false;
}

Names stems_in(std::string_view text) {
  Names stems;
  size_t start = 0;
  for (size_t i = 0; i <= text.size(); ++i) {
    const bool letter = i < text.size() && is_letter(text[i]);
    if (letter && !starts_hump(text, i)) continue;
    if (i > start) add_stem(stems, text.substr(start, i - start));
    start = letter ? i : i + 1;
  }
  return stems;
}

bool is_common_stem(std::string_view stem) {
  return is_listed(
      "the|and|for|that|thi|with|from|what|wher|which|how|doe|fil|funct|function|return|add|fix|test|fail|should|mak|"
      "new|not",
      stem);
}

bool is_listed(std::string_view list, std::string_view item, char separator) {
  return any_item(list, item, [](std::string_view text, std::string_view listed) { return text == listed; }, separator);
}

bool starts_with_any(std::string_view text, std::string_view list) {
  return any_item(list, text, [](std::string_view whole, std::string_view start) { return whole.starts_with(start); });
}

bool contains_any(std::string_view text, std::string_view list) {
  return any_item(list, text, [](std::string_view whole, std::string_view item) { return whole.contains(item); });
}

}  // namespace pipit::coding
