#include "coding/search_plan.h"

#include "base/text.h"
#include "coding/bytes.h"

namespace pipit::coding {
namespace {

/// The position of what closes the class or group that opens at `at`.
size_t closer_of(std::string_view pattern, size_t at) {
  int depth = 0;
  for (; at < pattern.size(); ++at) {
    if (pattern[at] == '\\') {
      ++at;
    } else if (pattern[at] == '[') {
      at += pattern.substr(at).starts_with("[^") ? 2 : 1;
      // The first character of a class cannot close it.
      for (bool first = true; at < pattern.size() && (first || pattern[at] != ']'); first = false) {
        at += pattern[at] == '\\' ? 2 : 1;
      }
    } else {
      depth += pattern[at] == '(' ? 1 : pattern[at] == ')' ? -1 : 0;
    }
    if (depth == 0) break;
  }
  return at;
}

/// The longest run of plain characters in the alternative that starts at `at`, which moves to its end.
std::string longest_text(std::string_view pattern, size_t& at) {
  std::string longest;
  std::string run;
  for (; at < pattern.size() && pattern[at] != '|'; ++at) {
    const char c = pattern[at];
    const bool escaped = c == '\\' && at + 1 < pattern.size();
    if (escaped ? !is_letter(pattern[at + 1]) : !std::string_view(".^$*+?()[{").contains(c)) {
      run += pattern[escaped ? ++at : at];
      continue;
    }
    // These make the character before them optional.
    if (std::string_view("*?{").contains(c) && !run.empty()) run.resize(head(run, run.size() - 1).size());
    if (run.size() > longest.size()) longest = run;
    run.clear();
    if (escaped) ++at;
    if (const size_t end = pattern.find_first_not_of("0123456789,", at + 1); c == '{' && end < pattern.size()) {
      at = pattern[end] == '}' ? end : at;
    }
    if (c == '(' || c == '[') at = closer_of(pattern, at);
  }
  return run.size() > longest.size() ? run : longest;
}

/// Whether it has a flag, a named class or an escape that stands for other characters than it shows.
bool is_hard_to_read(std::string_view pattern) {
  for (size_t at = 0; at + 1 < pattern.size(); ++at) {
    const char next = pattern[at + 1];
    if (pattern[at] != '\\') continue;
    if (is_digit(next) || (is_letter(next) && !std::string_view("bBdDsSwWt").contains(next))) return true;
    ++at;
  }
  return replace_all(pattern, "(?:", "").contains("(?") || pattern.contains("[:");
}

}  // namespace

Search plan_search(std::string_view pattern) {
  constexpr std::string_view kIgnoreCase = "(?i)";
  const bool ignore_case = pattern.starts_with(kIgnoreCase);
  if (ignore_case) pattern.remove_prefix(kIgnoreCase.size());
  Search search{std::string(pattern), {}, ignore_case};
  if (is_hard_to_read(pattern) || (ignore_case && !is_ascii(pattern))) return search;
  for (size_t at = 0; at <= pattern.size(); ++at) {
    search.texts.push_back(longest_text(pattern, at));
    if (search.texts.back().empty()) return {search.pattern, {}, ignore_case};
  }
  return search;
}

}  // namespace pipit::coding
