#include "coding/mentions.h"

#include <algorithm>

#include "base/text.h"
#include "coding/focus.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kFence = "```";

std::string without_fenced_blocks(std::string_view text) {
  std::string prose;
  for (bool is_prose = true; !text.empty(); is_prose = !is_prose) {
    const size_t fence = std::min(text.find(kFence), text.size());
    if (is_prose) prose.append(text.substr(0, fence)) += ' ';
    text.remove_prefix(std::min(text.size(), fence + kFence.size()));
  }
  return prose;
}

/// The literal that one word or sign joins to a name, whatever the language: " to 7", " = 7", " в 7".
std::string_view value_after(std::string_view after) {
  constexpr size_t kReach = 200;
  after = head(after, kReach);
  if (after.starts_with('`')) after.remove_prefix(1);
  if (!starts_with_any(after, " |=") || after.starts_with(" (")) return {};
  after = trim(after);
  after = trim(after.substr(after.starts_with('=') ? 1 : std::min(after.find(' '), after.size())));
  if (starts_with_any(after, "\"|'")) return after.substr(1, after.find(after[0], 1) - 1);
  const size_t digits = after.starts_with('-') ? 1 : 0;
  const std::string_view number = after.substr(0, after.find_first_not_of("0123456789.", digits));
  // With a unit after it, as in "5 minutes" or "20%", the code may hold another number.
  const bool ends_there = number.ends_with('.') || trim(after.substr(number.size())).empty() ||
                          starts_with_any(after.substr(number.size()), " in | and |, |; ");
  return ends_there ? number.substr(0, number.find_last_not_of(".-") + 1) : "";
}

}  // namespace

std::string without_paths(std::string text) {
  for (const NamedPath& named : paths_named(text, {})) text = replace_all(text, named.path, " ");
  return text;
}

std::vector<Mention> mentions_in(std::string_view text) {
  std::vector<Mention> mentions;
  std::string prose = without_fenced_blocks(text);
  for (const NamedPath& named : paths_named(prose, {})) {
    mentions.push_back({Mention::Kind::path, named.path});
    prose = replace_all(prose, named.path, " ");
  }
  Names seen;
  for (const std::string_view name : names_in(prose)) {
    const std::string_view after = std::string_view(prose).substr(name.data() - prose.data() + name.size());
    const bool is_upper = name != "I" && name != "A" && std::ranges::none_of(name, [](char c) { return c >= 'a'; });
    const bool is_marked = starts_with_any(after, "(|`");
    if ((!is_upper && !is_marked && !is_code_like(name)) || !seen.emplace(name).second) continue;
    const std::string_view value = value_after(after);
    const bool is_surely_code = is_marked || !value.empty() || name.contains("_") || name[0] >= 'a';
    mentions.push_back(
        {is_surely_code ? Mention::Kind::code : Mention::Kind::capitals, std::string(name), std::string(value)});
  }
  return mentions;
}

std::vector<std::string_view> members_in(std::string_view text, std::string_view code) {
  std::vector<std::string_view> members;
  const std::vector<std::string_view> names = names_in(text);
  for (size_t i = 0; i + 1 < names.size(); ++i) {
    const size_t start = names[i].data() - text.data();
    const std::string_view both = text.substr(start, names[i].size() + 1 + names[i + 1].size());
    const std::string_view after = text.substr(start + both.size());
    if (both == concat({names[i], ".", names[i + 1]}) && !after.starts_with('(') && has_name(code, names[i]) &&
        !code.contains(concat({both, "("})) && paths_named(both, {}).empty())
      members.push_back(both);
  }
  return members;
}

std::vector<std::string> literals_in(std::string_view text) {
  const std::string prose = without_fenced_blocks(text);
  std::vector<std::string> literals;
  for (size_t at = 0; at < prose.size(); ++at) {
    if (at > 0 && is_name_character(prose[at - 1])) continue;
    const bool is_quote = prose[at] == '"' || prose[at] == '\'';
    const size_t end = is_quote ? prose.find(prose[at], at + 1) : prose.find_first_not_of("0123456789.", at);
    if (is_quote && end != std::string::npos) {
      const std::string_view inner = trim(std::string_view(prose).substr(at + 1, end - at - 1));
      if (!inner.empty()) literals.emplace_back(trim(inner.substr(0, inner.find("..."))));
      at = end;
    } else if (is_digit(prose[at])) {
      const std::string number = prose.substr(at, end - at);
      literals.push_back(number.substr(0, number.find_last_not_of('.') + 1));
      at += number.size();
    }
  }
  for (const std::string_view word : names_in(prose)) {
    if (is_listed("true|false|True|False|None|null|undefined|nil", word)) literals.emplace_back(word);
  }
  return literals;
}

}  // namespace pipit::coding
