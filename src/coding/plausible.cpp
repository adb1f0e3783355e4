#include "coding/plausible.h"

#include <algorithm>

#include "base/text.h"
#include "coding/imports.h"
#include "coding/line_diff.h"
#include "coding/mentions.h"

namespace pipit::coding {
namespace {

bool is_comment(std::string_view line) { return trim(line).empty() || starts_with_any(trim(line), "#|//"); }

bool is_word(std::string_view token) { return is_name_character(token.back()); }

/// Names, numbers and single signs, each with the spaces before it.
Lines tokens_of(std::string_view code) {
  Lines tokens;
  while (!code.empty()) {
    size_t end = std::min(code.find_first_not_of(" \t"), code.size() - 1) + 1;
    while (end < code.size() && is_name_character(code[end - 1]) && is_name_character(code[end])) ++end;
    tokens.push_back(code.substr(0, end));
    code.remove_prefix(end);
  }
  return tokens;
}

std::vector<Hunk> omissions(const Lines& old_tokens, std::string_view text, std::string_view task) {
  const Lines tokens = tokens_of(text);
  const std::string asked = to_lower(task);
  const auto is_lost = [&](std::string_view token) {
    return is_word(token) && !has_name(text, trim(token)) && !asked.contains(to_lower(trim(token)));
  };
  std::vector<Hunk> hunks = diff_lines(old_tokens, tokens);
  std::erase_if(hunks, [&](const Hunk& hunk) {
    return std::ranges::none_of(std::span(old_tokens).first(hunk.old_end).subspan(hunk.old_start), is_lost) ||
           std::ranges::any_of(std::span(tokens).first(hunk.new_end).subspan(hunk.new_start), is_word);
  });
  return hunks;
}

}  // namespace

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
    if (!task.contains(sign)) continue;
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
  const auto is_asked_for = [&](const std::string& stem) { return !is_common_stem(stem) && asked.contains(stem); };
  const auto is_new = [&](const std::string& literal) {
    return changed.added.contains(literal) && !changed.removed.contains(literal);
  };
  return !std::ranges::all_of(lines_of(both), is_comment) &&
         (std::ranges::any_of(stems_in(both), is_asked_for) || std::ranges::any_of(literals_in(task), is_new));
}

size_t count_omissions(std::string_view code, std::string_view text, std::string_view task) {
  return omissions(tokens_of(code), text, task).size();
}

std::string without_omissions(std::string_view code, std::string_view text, std::string_view task) {
  const Lines old_tokens = tokens_of(code);
  const Lines tokens = tokens_of(text);
  std::string mended;
  size_t copied = 0;
  for (const Hunk& hunk : omissions(old_tokens, text, task)) {
    for (; copied < hunk.new_start; ++copied) mended += tokens[copied];
    for (size_t i = hunk.old_start; i < hunk.old_end; ++i) mended += old_tokens[i];
    copied = hunk.new_end;
  }
  for (; copied < tokens.size(); ++copied) mended += tokens[copied];
  return mended;
}

bool takes_out(std::string_view order, std::string_view before, std::string_view after) {
  std::vector<std::string_view> words = names_in(order);
  const auto is_place = [](std::string_view word) { return is_listed("from|in|of", word); };
  words.erase(std::ranges::find_if(words, is_place), words.end());
  const std::vector<std::string_view> old_names = names_in(before);
  const std::vector<std::string_view> new_names = names_in(after);
  const auto is_rarer = [&](std::string_view word) {
    return std::ranges::count(new_names, word) < std::ranges::count(old_names, word);
  };
  return words.size() < 2 || !has_name(before, words.back()) || std::ranges::any_of(words, is_rarer);
}

std::string working_code(const Node& function) {
  std::string code;
  for (const Node* child : function.children) {
    if (child->field != "body" || statements_of(function).empty()) code += concat({child->text, "\n"});
  }
  for (const Node* statement : statements_of(function)) {
    for (const std::string_view line : lines_of(statement->text)) code += is_comment(line) ? "" : concat({line, "\n"});
  }
  return code;
}

size_t count_undefined(const SourceFile* old, const SourceFile& now, std::string_view added, std::string_view task) {
  const Names known = old == nullptr ? Names() : unbound_in(*old);
  return std::ranges::count_if(unbound_in(now), [&](const std::string& name) {
    // As `ValueError`, `len()` and `process.env` are.
    const bool may_be_built_in = name[0] < 'a' || name == "undefined" || added.contains(name + ".") ||
                                 (!is_code_like(name) && !has_name(task, name)) ||
                                 (added.contains(name + "(") && !name.contains("_"));
    return !known.contains(name) && !may_be_built_in;
  });
}

}  // namespace pipit::coding
