#include "coding/task_parts.h"

#include <algorithm>

#include "base/text.h"
#include "coding/clauses.h"
#include "coding/cues.h"
#include "coding/file_order.h"
#include "coding/mentions.h"
#include "coding/paths.h"
#include "coding/syntax/renaming.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

using Kind = TaskPart::Kind;

bool ends_as_question(std::string_view text) { return contains_any(tail(trim(text), 3), "?|？"); }
bool ends_sentence(std::string_view text) {
  return text.ends_with('\n') || contains_any(tail(trim(text), 1), ".|!|?") || contains_any(tail(text, 3), "。|！|？");
}

bool is_command(Kind kind) { return kind == Kind::rename || kind == Kind::commit || kind == Kind::file; }

Kind kind_of_change(std::string_view text) {
  return is_about_failing_tests(text) && !asks_to_edit_tests(text) ? Kind::fix_tests : Kind::change;
}

Kind kind_of(std::string_view order) {
  if (is_prohibition(order)) return Kind::talk;
  if (orders_commit(order)) return Kind::commit;
  if (read_file_order(order)) return Kind::file;
  if (orders_rename(order)) return Kind::rename;
  if (is_question(order)) return Kind::talk;
  return asks_to_change(order) || is_about_failing_tests(order) ? kind_of_change(order) : Kind::talk;
}

/// Whether a clause is a part of its own, whatever a model says.
bool stands_apart(const TaskPart& earlier, Kind kind, std::string_view order) {
  if (is_command(kind) || is_command(earlier.kind)) return true;
  if (kind == Kind::talk) return earlier.kind != Kind::talk && ends_as_question(order);
  // A repair, too, does nothing more.
  return earlier.kind == Kind::fix_tests && kind == Kind::change && !speaks_of_mending(order);
}

/// "Do not touch cli.py", or after a rename "except in old.py".
bool is_condition(const TaskPart& earlier, Kind kind, std::string_view order) {
  const auto is_code_file = [](const Mention& one) {
    return one.kind == Mention::Kind::path && language_of(one.name) != Language::other;
  };
  return is_prohibition(order) ||
         (earlier.kind == Kind::rename && kind == Kind::talk && std::ranges::any_of(mentions_in(order), is_code_file));
}

/// Whether a clause makes an order of the words before it, as in "It is broken. Fix it", "Find the bug and correct it".
bool completes(const TaskPart& earlier, Kind kind) {
  return earlier.kind == Kind::talk && kind != Kind::talk &&
         (!is_question(earlier.order) || ends_sentence(earlier.text) || orders_search(earlier.order));
}

}  // namespace

std::vector<TaskPart> parts_of_task(std::string_view task, const Cuts& cuts) {
  const std::vector<std::string_view> clauses = clauses_of(task);
  std::vector<TaskPart> parts;
  for (size_t i = 0; i < clauses.size(); ++i) {
    const std::string_view clause = clauses[i];
    std::string order(unlinked(clause));
    // The mark at the end of "Could you fix it and add one?" makes no question of its last clause.
    const bool goes_on_ordering = i > 0 && parts.back().kind != Kind::talk && !ends_sentence(parts.back().text);
    if (goes_on_ordering && order.ends_with('?')) order.pop_back();
    const Kind kind = kind_of(order);
    TaskPart own{kind, order, std::string(i == 0 ? clause : clause.substr(unlinked(clause).data() - clause.data()))};
    if (i == 0) {
      parts.push_back(std::move(own));
      continue;
    }
    TaskPart& last = parts.back();
    // "How do I add, commit and remove items?" is one question.
    const bool is_inside_question =
        last.kind == Kind::talk && is_question(last.order) && !completes(last, kind) && !ends_sentence(last.text);
    // "Fix it" is no order without what came before.
    const bool is_dependent = refers_back(order) && (last.kind == Kind::talk || speaks_of_mending(order));
    const bool is_cut = cuts.contains(i) && !is_dependent;
    if (last.kind == Kind::rename && read_renamings(concat({last.order, " ", clause}), {})) {
      last.order = concat({last.order, " ", trim(clause)});
    } else if (completes(last, kind) && !is_command(kind) && !is_cut) {
      last.kind = kind_of_change(concat({last.text, clause}));
      last.order = order;
    } else if (is_command(kind) && is_prohibition(last.order)) {
      last.kind = kind;
      last.order = order;
    } else if (!is_inside_question && !is_condition(last, kind, order) && (is_cut || stands_apart(last, kind, order))) {
      parts.push_back(std::move(own));
      continue;
    }
    last.text += clause;
  }
  for (TaskPart& part : parts) part.text = trim(part.text);
  return parts;
}

void add_plan_request(std::vector<TaskPart>& parts, std::vector<TaskPart> request) {
  const bool amends = !parts.empty();
  for (TaskPart& part : request) {
    const std::vector<Mention> mentions = mentions_in(part.text);
    const auto earlier = std::ranges::find_if(parts, [&](const TaskPart& other) {
      return !mentions.empty() && other.kind == Kind::change &&
             std::ranges::all_of(mentions, [&](const Mention& one) { return has_name(other.text, one.name); });
    });
    const bool is_about_plan = mentions.empty() && (part.kind == Kind::talk || mentions_plan(part.text));
    if (amends && (earlier != parts.end() || is_about_plan)) {
      (earlier == parts.end() ? parts.back() : *earlier).text += "\n" + part.text;
    } else {
      // A plan is made for something to be done, however it was asked for.
      if (part.kind == Kind::talk) part.kind = kind_of_change(part.text);
      parts.push_back(std::move(part));
    }
  }
}

}  // namespace pipit::coding
