#include "coding/syntax/twins.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "coding/syntax/loose_ends.h"
#include "coding/syntax/structure.h"

namespace pipit::coding {
namespace {

using Line = std::vector<std::string_view>;
using Renaming = std::map<std::string_view, std::string_view>;

/// The fit of a statement that only shares its function with the opening.
constexpr double kInSameFunction = 0.1;
constexpr double kLeastFit = 0.1;
/// What is left of a fit when a variable is changed on a guess.
constexpr double kGuessedName = 0.5;

/// Unlike `function_around`, this counts a callback.
const Node* innermost_function(const Node& node) {
  const Node* outer = node.parent;
  while (outer != nullptr && !is_function(*outer)) outer = outer->parent;
  return outer;
}

void collect_variables(const Node& node, std::vector<const Node*>& variables) {
  if (is_variable(node)) variables.push_back(&node);
  for (const Node* child : node.children) collect_variables(*child, variables);
}

/// The share of their names that two lines have in common. A lone word, such as "else", says less.
double likeness(const Line& line, const Line& other) {
  constexpr size_t kLeastNames = 3;
  const auto shared = std::ranges::count_if(line, [&](auto name) { return std::ranges::contains(other, name); });
  return static_cast<double>(shared) / static_cast<double>(std::max({line.size(), other.size(), kLeastNames}));
}

/// The one name that tells two lines of the same form apart.
Renaming difference(const Line& from, const Line& to) {
  Renaming renaming;
  if (from.size() != to.size()) return {};
  for (size_t i = 0; i < from.size(); ++i) {
    if (from[i] != to[i]) renaming.emplace(from[i], to[i]);
  }
  return renaming.size() == 1 ? renaming : Renaming();
}

std::string renamed(const Node& statement, const std::vector<const Node*>& variables, const Renaming& renaming) {
  std::string text(statement.text);
  for (const Node* variable : std::views::reverse(variables)) {
    if (const auto found = renaming.find(variable->text); found != renaming.end())
      text.replace(variable->text.data() - statement.text.data(), variable->text.size(), found->second);
  }
  return text;
}

}  // namespace

Twins::Twins(const SyntaxTree& tree) : tree_(tree) {
  for (const Node& node : tree.nodes) {
    if (is_variable(node) && is_written(node)) variables_by_function_[innermost_function(node)].emplace(node.text);
    if (!is_statement(node) || trim(node.text).contains("\n") || innermost_function(node) == nullptr) continue;
    if (starts_with_any(node.text, "\"|'")) continue;
    patterns_.push_back({&node, neighbours_of(lines_of(tree, node)), {}});
    collect_variables(node, patterns_.back().variables);
  }
}

Twins::Neighbours Twins::neighbours_of(Chunk lines) const {
  const auto text_at = [&](size_t line) { return trim(text_of_lines(tree_, {line, line + 1})); };
  const auto is_code = [&](size_t line) { return !text_at(line).empty() && !starts_with_any(text_at(line), "#|//"); };
  size_t above = std::max<size_t>(lines.start, 1) - 1;
  while (above > 0 && !is_code(above)) --above;
  size_t below = lines.end;
  while (below < tree_.line_starts.size() && !is_code(below)) ++below;
  return {names_in(text_at(above)), names_in(text_at(below))};
}

Names Twins::variables_at(const Node& node) const {
  Names names;
  for (const Node* function = innermost_function(node); function != nullptr; function = innermost_function(*function)) {
    if (const auto found = variables_by_function_.find(function); found != variables_by_function_.end())
      names.insert(found->second.begin(), found->second.end());
  }
  return names;
}

std::map<std::string, double> Twins::for_opening(const Opening& opening) const {
  const Node* function = innermost_function(*opening.node);
  if (function == nullptr) return {};
  const bool replaces_pass = opening.node->is("pass_statement");
  const Neighbours own = neighbours_of({opening.line, opening.line + (replaces_pass ? 1 : 0)});
  const Names at_hand = variables_at(*opening.node);
  const Names unread = unread_in(*function);
  std::map<std::string, double> fits;
  for (const Pattern& pattern : patterns_) {
    const Node& statement = *pattern.statement;
    const double above = likeness(own.above, pattern.neighbours.above);
    const double below = likeness(own.below, pattern.neighbours.below);
    // A statement that is next to the opening shares a neighbour with it, and is no twin.
    const bool is_next = own.above.size() + own.below.size() > 0 &&
                         ((above > 0 && own.above[0].data() == pattern.neighbours.above[0].data()) ||
                          (below > 0 && own.below[0].data() == pattern.neighbours.below[0].data()));
    const double fit = (is_next ? 0 : (above * above) + (below * below)) +
                       (function_around(statement) == function_around(*opening.node) ? kInSameFunction : 0);
    if (fit < kLeastFit) continue;

    const Names theirs = variables_at(statement);
    Names missing;
    for (const Node* variable : pattern.variables) {
      if (!is_written(*variable) && theirs.contains(variable->text) && !at_hand.contains(variable->text))
        missing.emplace(variable->text);
    }
    const auto offer = [&](const Renaming& renaming, double share) {
      if (!std::ranges::all_of(missing, [&](const std::string& name) { return renaming.contains(name); })) return;
      const std::string text = renamed(statement, pattern.variables, renaming);
      if (!renaming.empty() && text == statement.text) return;
      double& best = fits[std::string(trim(text))];
      best = std::max(best, fit * share);
    };
    offer({}, 1);
    offer(difference(pattern.neighbours.above, own.above), 1);
    offer(difference(pattern.neighbours.below, own.below), 1);
    for (const Node* variable : pattern.variables) {
      if (!theirs.contains(variable->text) || is_written(*variable)) continue;
      for (const std::string& name : unread) offer({{variable->text, name}}, kGuessedName);
    }
    // What is out of reach here may stand for a variable that the neighbours use.
    for (const Line& line : missing.size() == 1 ? std::vector{own.above, own.below} : std::vector<Line>()) {
      for (const std::string_view name : line) {
        if (at_hand.contains(name) && !theirs.contains(name)) offer({{*missing.begin(), name}}, kGuessedName);
        if (at_hand.contains(name) && !has_name(statement.text, name))
          offer({{*missing.begin(), name}}, kGuessedName * kGuessedName);
      }
    }
  }
  return fits;
}

}  // namespace pipit::coding
