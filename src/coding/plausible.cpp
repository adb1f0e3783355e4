#include "coding/plausible.h"

#include <algorithm>

#include "base/text.h"
#include "coding/imports.h"
#include "coding/line_diff.h"
#include "coding/mentions.h"

namespace pipit::coding {

ChangedLines changed_lines(std::string_view before, std::string_view after) {
  const Lines old_lines = lines_of(before);
  const Lines new_lines = lines_of(after);
  ChangedLines changed;
  for (const Hunk& hunk : diff_lines(old_lines, new_lines)) {
    changed.removed += text_of_lines(old_lines, hunk.old_start, hunk.old_end);
    changed.added += text_of_lines(new_lines, hunk.new_start, hunk.new_end);
  }
  return changed;
}

Names given_up_in(std::string_view task) {
  Names words;
  for (const std::string_view sign : {"instead of ", "rather than "}) {
    if (!contains(task, sign)) continue;
    const std::string_view rest = task.substr(task.find(sign) + sign.size());
    const std::string_view phrase = rest.substr(0, rest.find_first_of(",(;"));
    const std::vector<Mention> mentions = mentions_in(phrase);
    const std::vector<std::string> literals = literals_in(phrase);
    if (!mentions.empty() || !literals.empty()) words.insert(mentions.empty() ? literals[0] : mentions[0].name);
  }
  return words;
}

bool bears_on(std::string_view task, const ChangedLines& changed) {
  const std::string both = changed.added + changed.removed;
  const Names asked = stems_in(task);
  const auto is_comment = [](std::string_view line) {
    return trim(line).empty() || starts_with_any(trim(line), "#|//");
  };
  const auto is_asked_for = [&](const std::string& stem) { return !is_common_stem(stem) && asked.contains(stem); };
  const auto is_new = [&](const std::string& literal) {
    return contains(changed.added, literal) && !contains(changed.removed, literal);
  };
  return !std::ranges::all_of(lines_of(both), is_comment) &&
         (std::ranges::any_of(stems_in(both), is_asked_for) || std::ranges::any_of(literals_in(task), is_new));
}

size_t count_undefined(const SourceFile* old, const SourceFile& now, std::string_view added, std::string_view task) {
  const Names known = old == nullptr ? Names() : unbound_in(*old);
  return std::ranges::count_if(unbound_in(now), [&](const std::string& name) {
    // As `ValueError`, `len()` and `process.env` are.
    const bool may_be_built_in = name[0] < 'a' || name == "undefined" || contains(added, name + ".") ||
                                 (!is_code_like(name) && !has_name(task, name)) ||
                                 (contains(added, name + "(") && !contains(name, "_"));
    return !known.contains(name) && !may_be_built_in;
  });
}

}  // namespace pipit::coding
