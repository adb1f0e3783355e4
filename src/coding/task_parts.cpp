#include "coding/task_parts.h"

#include <algorithm>

#include "base/text.h"
#include "coding/cues.h"
#include "coding/focus.h"

namespace pipit::coding {
namespace {

using Kind = TaskPart::Kind;

/// Where an order may end. One that ends in a space or a full-width mark needs nothing after it.
constexpr std::string_view kStops = ". |! |? |; |\n|。|！|？|；|, |，| and | then | и | затем |并|然后";
constexpr std::string_view kLinks =
    "and |then |also |finally |next |please |plan how to |plan to |и |затем |также |потом |并且|并|然后|且|再|请|- |* ";

struct Clause {
  std::string_view text;
  /// Only "and", or the like, stands before it, and no punctuation.
  bool is_joined;
};

size_t length_of_first(std::string_view text, std::string_view list) {
  for (const std::string_view item : split(list, '|')) {
    if (text.starts_with(item)) return item.size();
  }
  return 0;
}

/// Without the words and numbers that only link it to what came before.
std::string_view unlinked(std::string_view clause) {
  for (size_t link = 1; link > 0; clause.remove_prefix(link)) {
    clause = trim(clause);
    link = length_of_first(fold_case(head(clause, 16)), kLinks);
    const size_t digits = std::min(clause.find_first_not_of("0123456789"), clause.size());
    if (digits > 0 && starts_with_any(clause.substr(digits), ". |) ")) link = digits + 2;
  }
  return clause;
}

/// Nothing is split inside quotes, backticks or brackets.
std::vector<Clause> clauses_of(std::string_view task) {
  std::vector<Clause> clauses;
  size_t start = 0;
  bool is_joined = false;
  bool is_quoted = false;
  int depth = 0;
  for (size_t at = 0; at < task.size(); ++at) {
    const char c = task[at];
    is_quoted = is_quoted != (c == '"' || c == '`');
    depth = std::max(0, depth + (c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0));
    if (is_quoted || depth > 0 || is_name_character(c) || !starts_with_any(task.substr(at), kStops)) continue;
    const size_t stop = length_of_first(task.substr(at), kStops);
    const bool is_word = c == ' ' || starts_with_any(task.substr(at), "并|然后");
    const size_t end = is_word ? at : at + stop;
    const std::string_view clause = task.substr(start, end - start);
    // A list's number, or a link by itself, belongs to what follows.
    if (!unlinked(concat({clause, " x"})).starts_with('x') || trim(clause).starts_with('x')) {
      clauses.push_back({clause, std::exchange(is_joined, is_word)});
      start = end;
    }
    at += stop - (is_word && c == ' ' ? 2 : 1);
  }
  if (!trim(task.substr(start)).empty() || clauses.empty()) clauses.push_back({task.substr(start), is_joined});
  return clauses;
}

Kind kind_of(std::string_view order) {
  if (is_question(order) || is_prohibition(order)) return Kind::talk;
  if (orders_commit(order)) return Kind::commit;
  if (orders_rename(order)) return Kind::rename;
  if (is_about_failing_tests(order) && !asks_to_edit_tests(order)) return Kind::fix_tests;
  return asks_to_change(order) ? Kind::change : Kind::talk;
}

/// A rename does nothing but rename, so whatever more is said with it must be a part of its own, or it would be lost.
bool goes_beyond_rename(const TaskPart& rename, const Clause& clause, std::string_view order) {
  if (rename.kind != Kind::rename || orders_following(order) || is_prohibition(order) || is_question(order))
    return false;
  const std::vector<NamedPath> paths = paths_named(order, {});
  const auto is_new = [&](std::string_view name) {
    const auto holds = [&](const NamedPath& named) { return contains(named.path, name); };
    const bool is_constant = name.size() > 1 && std::ranges::none_of(name, [](char c) { return c >= 'a'; });
    return (is_code_like(name) || is_constant) && !has_name(rename.text, name) && std::ranges::none_of(paths, holds);
  };
  // "Rename a to b in x.py and y.py" only names another file.
  const bool is_only_path = !paths.empty() && trim(order).starts_with(paths[0].path);
  return !is_only_path && (clause.is_joined || std::ranges::any_of(names_in(order), is_new));
}

/// Whether a clause is an order of its own, and not more about the part before it.
bool begins_part(const TaskPart& earlier, const Clause& clause, std::string_view order) {
  const Kind kind = kind_of(order);
  if (kind == Kind::commit || kind == Kind::rename) return earlier.kind != Kind::talk || !clause.is_joined;
  if (kind == Kind::talk) return earlier.kind != Kind::talk && !clause.is_joined && trim(order).ends_with('?');
  if (!starts_with_order(order) || earlier.kind == Kind::talk) return false;
  if (earlier.kind == Kind::rename) return !orders_following(order);
  if (earlier.kind == Kind::commit) return true;
  // "The tests are failing, fix the code" says what is wrong and then what to do about it.
  const auto is_new = [&](const std::string& name) { return !has_name(earlier.text, name); };
  if (!starts_with_order(earlier.order) && std::ranges::none_of(code_names_in(order), is_new)) return false;
  // "Add mul so that the tests pass" is one thing, however it is put.
  if (kind == Kind::fix_tests || refers_back(order)) return false;
  return !clause.is_joined || earlier.kind == Kind::fix_tests ||
         (!code_names_in(order).empty() && names_in(earlier.order).size() > 1);
}

void settle(TaskPart& part) {
  const auto without_mark = [](std::string_view text) {
    text = trim(text);
    return std::string(text.substr(0, text.find_last_not_of(",;") + 1));
  };
  part.order = without_mark(part.order);
  part.text = without_mark(part.text);
}

}  // namespace

std::vector<TaskPart> parts_of_task(std::string_view task) {
  std::vector<TaskPart> parts;
  // "How do I add and remove items?" is one question.
  const bool is_one_question = is_question(task) && contains_any(tail(trim(task), 3), "?|？");
  for (const Clause& clause : clauses_of(task)) {
    std::string_view order = unlinked(clause.text);
    // The mark at the end of "Could you fix it, and commit?" makes no question of its last clause.
    const bool is_order = orders_commit(order) || orders_rename(order) || starts_with_order(order);
    if (is_order && !is_one_question && order.ends_with('?')) order.remove_suffix(1);
    const bool is_beyond = !parts.empty() && goes_beyond_rename(parts.back(), clause, order);
    const Kind kind = is_beyond && kind_of(order) == Kind::talk ? Kind::change : kind_of(order);
    const bool is_asked = is_one_question && !parts.empty() && parts.back().kind == Kind::talk;
    if (parts.empty() || is_beyond || (!is_asked && begins_part(parts.back(), clause, order))) {
      // What only leads up to an order is no part of its own.
      const bool leads_up = !parts.empty() && parts.back().kind == Kind::talk && !is_question(parts.back().order);
      if (!leads_up) parts.emplace_back();
      parts.back() = {kind, std::string(order), concat({parts.back().text, leads_up ? clause.text : order})};
      if (parts.size() == 1 && !leads_up) parts.back().text = clause.text;
      continue;
    }
    TaskPart& part = parts.back();
    part.text += clause.text;
    // "Find the bug and correct it", "It is broken. Fix it."
    const bool follows_search = !clause.is_joined || !is_question(part.order) || orders_search(part.order);
    if (part.kind == Kind::talk && kind != Kind::talk && !is_asked && follows_search &&
        (starts_with_order(order) || !is_question(part.order))) {
      part.kind = is_about_failing_tests(part.text) && !asks_to_edit_tests(part.text) ? Kind::fix_tests : Kind::change;
      part.order = order;
    }
  }
  std::ranges::for_each(parts, settle);
  return parts;
}

std::vector<TaskPart> parts_of_requests(const std::vector<std::string>& requests) {
  std::vector<TaskPart> parts;
  for (const std::string& request : requests) {
    const bool amends = !parts.empty();
    for (TaskPart& part : parts_of_task(request)) {
      const std::vector<std::string> names = code_names_in(part.text);
      const auto earlier = std::ranges::find_if(parts, [&](const TaskPart& other) {
        return !names.empty() && other.kind == Kind::change &&
               std::ranges::all_of(names, [&](const std::string& name) { return has_name(other.text, name); });
      });
      const bool is_about_plan = part.kind == Kind::talk || (names.empty() && mentions_plan(part.text));
      if (!amends || (earlier == parts.end() && !is_about_plan)) {
        // A plan is made for something to be done, however it was asked for.
        if (part.kind == Kind::talk) part.kind = Kind::change;
        parts.push_back(std::move(part));
      } else {
        (earlier == parts.end() ? parts.back() : *earlier).text += "\n" + part.text;
      }
    }
  }
  return parts;
}

std::vector<std::string> code_names_in(std::string_view text) {
  std::vector<std::string> names;
  std::string rest(text);
  for (const NamedPath& named : paths_named(text, {})) {
    if (!named.is_reference) names.push_back(named.path);
    rest = replace_all(rest, named.path, " ");
  }
  for (const std::string_view name : names_in(rest)) {
    const std::string_view after = std::string_view(rest).substr(name.data() - rest.data() + name.size());
    const bool is_constant = name != "I" && name != "A" && std::ranges::none_of(name, [](char c) { return c >= 'a'; });
    if (is_code_like(name) || starts_with_any(after, "(|`") || (is_constant && starts_with_any(after, " to | =|="))) {
      names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace pipit::coding
