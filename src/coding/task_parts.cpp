#include "coding/task_parts.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/clauses.h"
#include "coding/file_order.h"
#include "coding/mentions.h"
#include "coding/mood.h"
#include "coding/paths.h"
#include "coding/syntax/renaming.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

using Kind = TaskPart::Kind;

/// A commit is never made on a likeness alone: it takes its verb too, which is also a noun and a name in code.
bool orders_commit(const Clause& clause, std::string_view order) {
  constexpr size_t kShortOrder = 3;
  return starts_with_any(concat({fold_case(order), " "}), "commit |commit.|commit!|提交|закоммит|сделай коммит") &&
         (clause.topic == Topic::commit || split(order, ' ').size() <= kShortOrder);
}

Kind kind_of(const Clause& clause, std::string_view order) {
  if (!clause.is_owed()) return Kind::talk;
  if (orders_commit(clause, order)) return Kind::commit;
  if (read_file_order(order)) return Kind::file;
  if (orders_rename(order)) return Kind::rename;
  if (clause.topic == Topic::failing_tests) return Kind::fix_tests;
  return clause.topic == Topic::outside ? Kind::outside : Kind::change;
}

/// After a rename, a clause that names only a file of code may be a condition of it, as "but not in old.py" is.
bool may_be_condition(const Clause& clause) {
  const std::vector<Mention> mentions = mentions_in(clause.text);
  const auto is_code_file = [](const Mention& one) {
    return one.kind == Mention::Kind::path && language_of(one.name) != Language::other;
  };
  const bool is_other_work = orders_addition(clause.text) || orders_move(clause.text) || orders_run(clause.text);
  return !is_other_work && !mentions.empty() && std::ranges::all_of(mentions, is_code_file);
}

/// "Rename it to b", with the one name and the file that the words before it give.
std::string with_antecedent(std::string order, std::string_view before) {
  const std::vector<Mention> mentions = mentions_in(before);
  if (std::ranges::count(mentions, Mention::Kind::code, &Mention::kind) != 1) return order;
  std::string named = std::ranges::find(mentions, Mention::Kind::code, &Mention::kind)->name;
  if (mentions.size() == 2 && mentions[0].kind == Mention::Kind::path) named += " in " + mentions[0].name;
  return replace_all(order, " it to ", concat({" ", named, " to "}));
}

bool qualifies(const Clause& clause, std::string_view before) {
  return !ends_sentence(before) && !ends_as_question(clause.text) && !is_linked(clause.text) &&
         is_subordinate(clause.text);
}

/// Whether a clause that comes after a part is one of its own.
bool stands_apart(const TaskPart& earlier, const Clause& clause, Kind kind) {
  if (earlier.kind == Kind::change && qualifies(clause, earlier.text) && !is_command(kind)) return false;
  if (kind == Kind::talk) return clause.act == Act::question && clause.begins && earlier.kind != Kind::talk;
  if (earlier.kind == Kind::talk) {
    // "It is broken. Fix it" and "Why does it fail? Fix it" are one order each.
    const bool has_asked = std::ranges::contains(earlier.clauses, Act::question, &Clause::act);
    return has_asked && clause.topic != Topic::mending && !clause.points_back;
  }
  if (is_command(kind)) return true;
  if (earlier.kind == Kind::rename && clause.is_about_callers() && mentions_in(clause.text).empty()) return false;
  if (is_command(earlier.kind)) return earlier.kind != Kind::rename || !may_be_condition(clause);
  // These do nothing more than they say, so what is joined to one would be lost.
  if (earlier.kind != Kind::change)
    return clause.stands_alone() && kind != earlier.kind && clause.topic != Topic::mending;
  // The changes of a task lean on one another, so they are planned and tested together.
  return clause.begins && kind == Kind::outside;
}

}  // namespace

bool Clause::is_about_callers() const { return topic == Topic::callers || text.contains("caller"); }

bool Clause::stands_alone() const { return begins || is_linked(text); }

std::string text_of_clauses(std::span<const Clause> clauses) {
  std::string text;
  for (const Clause& clause : clauses) text += clause.text;
  return text;
}

std::vector<std::vector<Clause>> with_qualifiers(std::span<const Clause> clauses) {
  std::vector<std::vector<Clause>> groups;
  for (const Clause& clause : clauses) {
    if (groups.empty() || !qualifies(clause, groups.back().back().text)) groups.emplace_back();
    groups.back().push_back(clause);
  }
  return groups;
}

bool TaskPart::is_about(Topic topic) const {
  return std::ranges::any_of(clauses,
                             [&](const Clause& one) { return one.topic == topic && one.act != Act::prohibition; });
}

bool TaskPart::has_order() const { return std::ranges::any_of(clauses, &Clause::is_owed); }

bool TaskPart::adds() const { return is_about(Topic::new_code) || std::ranges::any_of(clauses, &Clause::adds); }

bool TaskPart::removes() const {
  return std::ranges::any_of(clauses, [](const Clause& one) { return one.is_owed() && one.removes; });
}

bool TaskPart::points_back() const { return !clauses.empty() && clauses.front().points_back; }

bool is_command(Kind kind) { return kind == Kind::rename || kind == Kind::commit || kind == Kind::file; }

std::vector<Clause> unread_clauses(std::string_view task) {
  std::vector<Clause> clauses;
  size_t sentence = 0;
  for (const std::string& text : with_one_file_each(clauses_of(task))) {
    clauses.push_back({.text = text, .begins = clauses.size() == sentence});
    for (size_t i = sentence; ends_as_question(text) && i < clauses.size(); ++i) clauses[i].act = Act::question;
    if (ends_sentence(text)) sentence = clauses.size();
  }
  return clauses;
}

std::vector<TaskPart> parts_of_task(const std::vector<Clause>& clauses) {
  std::vector<TaskPart> parts;
  for (Clause clause : clauses) {
    const bool follows_exact_order =
        !parts.empty() && (is_command(parts.back().kind) || !object_to_remove(parts.back().order).empty());
    if (follows_exact_order && clause.act == Act::order && only_explains(clause.text)) clause.act = Act::remark;
    const std::string_view bare = unlinked(clause.text);
    std::string order(bare);
    if (!parts.empty() && orders_rename(order)) order = with_antecedent(std::move(order), parts.back().text);
    const Kind kind = kind_of(clause, std::string_view(order).substr(0, order.find_last_not_of('?') + 1));
    const bool goes_on_renaming = !parts.empty() && parts.back().kind == Kind::rename && clause.is_owed() &&
                                  read_renamings(concat({parts.back().order, ", ", clause.text}), {});
    if (goes_on_renaming) {
      parts.back().order += concat({", ", bare});
    } else if (parts.empty() || stands_apart(parts.back(), clause, kind)) {
      const size_t links = parts.empty() || bare.empty() ? 0 : bare.data() - clause.text.data();
      parts.push_back({kind, order, clause.text.substr(links), {clause}});
      continue;
    } else if (parts.back().kind == Kind::talk && kind != Kind::talk) {
      const bool mends_tests = clause.topic == Topic::mending && parts.back().is_about(Topic::failing_tests);
      parts.back().kind = mends_tests ? Kind::fix_tests : kind;
      parts.back().order = order;
    }
    parts.back().text += clause.text;
    parts.back().clauses.push_back(clause);
  }
  for (TaskPart& part : parts) part.text = trim(part.text);
  // "It crashes on an empty list", with nothing more, asks for that to be put right.
  const auto has = [&](Act act) { return std::ranges::contains(clauses, act, &Clause::act); };
  if (parts.size() == 1 && parts[0].kind == Kind::talk && has(Act::remark) && !has(Act::question) &&
      !has(Act::prohibition) && !has(Act::order)) {
    parts[0].kind = parts[0].is_about(Topic::failing_tests) ? Kind::fix_tests : Kind::change;
  }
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
    const bool is_about_plan = mentions.empty() && (part.kind == Kind::talk || part.is_about(Topic::plan));
    if (amends && (earlier != parts.end() || is_about_plan)) {
      TaskPart& amended = earlier == parts.end() ? parts.back() : *earlier;
      amended.text += "\n" + part.text;
      if (!is_about_plan) amended.clauses.insert(amended.clauses.end(), part.clauses.begin(), part.clauses.end());
      continue;
    }
    // A plan is made for something to be done, however it was asked for.
    if (part.kind == Kind::talk) {
      part.kind = part.is_about(Topic::failing_tests) ? Kind::fix_tests : Kind::change;
      for (Clause& clause : part.clauses) clause.act = clause.act == Act::question ? Act::order : clause.act;
    }
    parts.push_back(std::move(part));
  }
}

}  // namespace pipit::coding
