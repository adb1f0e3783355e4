#include "coding/addition.h"

#include <algorithm>

#include "base/text.h"
#include "coding/mentions.h"
#include "coding/paths.h"

namespace pipit::coding {
namespace {

/// As opposed to values, as in `double(2)`.
bool are_parameters(std::string_view text) {
  return trim(text).empty() || std::ranges::all_of(split(text, ','), [](std::string_view part) {
           part = trim(part);
           return !part.empty() && (is_letter(part[0]) || std::string_view("_*.&").contains(part.substr(0, 1))) &&
                  !part.contains("(");
         });
}

/// The class that a task names, unless that is what the new function takes. Where there is one, "a method" is
/// enough, and so is a file of nothing else.
std::string_view owner_meant(const SourceFile& file, std::string_view task, std::string_view parameters) {
  Names owners;
  for (const Part& part : file.parts) {
    if (part.owner.empty()) continue;
    const bool is_taken = has_name(to_lower(parameters), to_lower(part.owner)) || has_name(task, "function");
    if (has_name(task, part.owner) && (!is_taken || has_name(task, "method"))) return part.owner;
    owners.insert(part.owner);
  }
  const auto member = std::ranges::find_if(file.parts, [](const Part& part) { return !part.owner.empty(); });
  const auto is_free = [](const Part& part) { return part.function != nullptr && part.owner.empty(); };
  const bool has_only_methods = std::ranges::none_of(file.parts, is_free) && !contains_any(task, "function|helper");
  return owners.size() == 1 && (has_name(task, "method") || has_only_methods) ? member->owner : std::string_view();
}

/// As in "a `median` function" or "a helper called escapeHtml". A plain word there may be an adjective.
bool is_called_function(std::string_view before, std::string_view name, std::string_view after) {
  constexpr size_t kReach = 24;
  const bool has_capital = name[0] < 'a' && before.ends_with(" a ");
  if (!is_code_like(name) && !before.ends_with('`') && !has_capital) return false;
  const std::string lead = replace_all(tail(before, kReach), "`", "") + "$";
  return starts_with_any(replace_all(head(after, kReach), "`", ""), " function| method| helper") ||
         contains_any(lead, "function $|method $|helper $|function called $|method called $|helper called $");
}

std::string keyword_for(const SourceFile& file, const Part* sibling) {
  switch (language_of(file.path)) {
    case Language::python: return "def ";
    case Language::rust: return "pub fn ";
    case Language::go:
      return sibling == nullptr ? "func " : concat({"func ", sibling->function->child("receiver")->text, " "});
    default: return sibling == nullptr ? "function " : "";
  }
}

}  // namespace

const Part* last_member(const SourceFile& file, std::string_view owner) {
  const Part* last = nullptr;
  for (const Part& part : file.parts) {
    if (!owner.empty() && part.owner == owner && (last == nullptr || part.lines.start > last->lines.start))
      last = &part;
  }
  return last;
}

Addition addition_of(const SourceFile& file, std::string_view owner, std::string_view name,
                     std::string_view parameters) {
  const Part* sibling = last_member(file, owner);
  const bool is_python = language_of(file.path) == Language::python;
  const bool needs_self = is_python && sibling != nullptr && !starts_with_any(parameters, "self|cls");
  std::string signature = concat({sibling == nullptr ? "" : indentation(sibling->text), keyword_for(file, sibling),
                                  name, "(", needs_self ? "self" : ""});
  // People write `name()` for any function, and leave types out. The model then goes on from the bracket.
  const bool has_types = !is_listed("python|javascript", grammar_of(file.path));
  if (!trim(parameters).empty() && !has_types) {
    signature += concat({needs_self ? ", " : "", parameters, is_python ? "):\n" : ") {\n"});
  }
  return {std::string(name), signature, std::string(owner)};
}

std::string opening_for(const Part& function, std::string_view code, std::string_view task) {
  std::string opening(code.substr(0, code.find('(', code.find(function.name)) + 1));
  for (const std::string_view name : names_in(task)) {
    const std::string_view after = task.substr(name.data() - task.data() + name.size());
    if (name != function.name || !after.starts_with('(') || opening.empty()) continue;
    const std::string_view given = after.substr(1, after.find(')') - 1);
    const std::vector<const Node*> old = parameters_of(*function.function);
    const std::vector<std::string_view> pieces = split(given, ',');
    // The old ones keep their types and defaults, which a task leaves out.
    const auto is_kept = [](const Node* was, std::string_view now) { return has_name(was->text, names_in(now)[0]); };
    if (trim(given).empty() || !are_parameters(given) || pieces.size() <= old.size() ||
        !std::ranges::all_of(pieces, [](std::string_view piece) { return !names_in(piece).empty(); }) ||
        !std::ranges::equal(old, std::span(pieces).first(old.size()), is_kept))
      continue;
    const Node* list = function.function->child("parameters");
    if (list == nullptr || list->text.contains("\n")) break;
    const std::string_view kept = list->text.substr(1, list->text.size() - 2);
    // Go's `a, b int` is one node, and `total(cart, True)` is a call.
    const std::string_view added = names_in(pieces[old.size()])[0];
    if (has_name(kept, added) || !literals_in(added).empty()) continue;
    return concat(
        {opening, kept, kept.empty() ? "" : ", ", trim(given.substr(pieces[old.size()].data() - given.data()))});
  }
  return opening;
}

std::vector<Addition> additions_to(const SourceFile& file, const Focus& focus, std::string_view task) {
  std::vector<Addition> additions;
  if (language_of(file.path) == Language::other || is_test_file(file.path)) return additions;
  // A class that is still to be written needs more than its methods.
  const auto is_member = [](const Part& part) { return !part.owner.empty(); };
  if (has_name(task, "class") && std::ranges::none_of(file.parts, is_member)) return additions;
  Names seen;
  for (const std::string_view name : names_in(task)) {
    const std::string_view before = task.substr(0, name.data() - task.data());
    const std::string_view after = task.substr(before.size() + name.size());
    // A later `name(...)` is an example of its use.
    const bool has_brackets = after.starts_with('(');
    if ((!has_brackets && !is_called_function(before, name, after)) || !seen.emplace(name).second) continue;
    const std::string_view parameters = has_brackets ? after.substr(1, after.find(')') - 1) : "";
    const std::string_view owner = owner_meant(file, task, parameters);
    const auto has_it = [&](const SourceFile& other) {
      const auto is_it = [&](const Part& part) { return part.name == name && (part.owner == owner || owner.empty()); };
      return !is_test_file(other.path) && std::ranges::any_of(other.parts, is_it);
    };
    const bool is_foreign = before.ends_with('.') && (owner.empty() || !before.ends_with(concat({owner, "."})));
    if (is_foreign || !are_parameters(parameters) || std::ranges::any_of(focus.files, has_it)) continue;
    // After the first, one that is not listed with it is something to call, as in "that returns len(items)".
    if (!additions.empty() && !is_called_function(before, name, after.substr(after.find(')') + 1)) &&
        !contains_any(concat({tail(replace_all(before, "`", ""), 6), "$"}), "), $| and $"))
      continue;
    additions.push_back(addition_of(file, owner, name, parameters));
  }
  return additions;
}

}  // namespace pipit::coding
