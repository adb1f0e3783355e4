#include "coding/agent/line_strategies.h"

#include <algorithm>

#include "base/text.h"
#include "coding/agent/code_request.h"
#include "coding/imports.h"
#include "coding/near_miss.h"
#include "coding/syntax/loose_ends.h"
#include "coding/syntax/twins.h"

namespace pipit::coding {
namespace {

constexpr int kValueSamples = 8;
constexpr int kLineSamples = 6;
/// A line has few likely forms, so later rounds mostly repeat the earlier.
constexpr int kLastRound = 2;
constexpr double kLeastSuspicion = 0.15;

bool can_go_on_writing(const Lead& lead) {
  return lead.suspect.function != nullptr && lead.steering.model.traits.prefill;
}

/// Where an assignment is missing, and to what.
struct Unbound {
  Opening opening;
  /// A variable, or a member with its object.
  std::string target;
  bool is_member = false;
};

/// A variable is bound before the first statement that uses it.
std::optional<Unbound> unbound_variable(const Lead& lead, const std::vector<Opening>& openings) {
  const SyntaxTree& tree = tree_of(lead);
  const Names undefined = undefined_in(lead.failure);
  for (const Opening& opening : openings) {
    const std::string_view line = text_of_lines(tree, {opening.line, opening.line + 1});
    for (const std::string& name : undefined) {
      const bool is_next = opening.line == lines_of(tree, *opening.node).start;
      if (is_next && has_name(line, name) && !line.contains("." + name)) return Unbound{opening, name};
    }
  }
  return std::nullopt;
}

/// A member is bound in the constructor: before its first use there, or else at the end.
std::optional<Unbound> unbound_member(const Lead& lead, const std::vector<Opening>& openings) {
  const SyntaxTree& tree = tree_of(lead);
  const std::string_view object = language_of(tree.path) == Language::python ? "self." : "this.";
  const std::string_view code = lead.suspect.function->text;
  const bool constructs = is_listed("__init__|constructor", lead.suspect.name()) ||
                          (object == "this." && tree.bytes.contains(concat({lead.suspect.name(), ".prototype"})));
  if (!constructs || openings.empty()) return std::nullopt;
  for (const std::string& name : unset_members(tree)) {
    // Python names a member that is missing. One that it does not name may be inherited.
    if (object == "self." && !undefined_in(lead.failure).contains(name)) continue;
    const std::string member = concat({object, name});
    const auto use = std::ranges::find_if(openings, [&](const Opening& it) { return has_name(it.node->text, member); });
    const bool ends_here = lead.suspect.lines.end == lines_of(tree, *lead.suspect.function).end;
    if (use != openings.end()) return Unbound{*use, member, true};
    if (!ends_here || has_name(code, member)) continue;
    const auto is_outermost = [&](const Opening& it) { return it.node->parent->parent == lead.suspect.function; };
    const auto last = std::find_if(openings.rbegin(), openings.rend(), is_outermost);
    if (last != openings.rend()) return Unbound{*last, member, true};
  }
  return std::nullopt;
}

std::optional<Unbound> missing_assignment(const Lead& lead) {
  if (!can_go_on_writing(lead)) return std::nullopt;
  const std::vector<Opening> openings = openings_in(tree_of(lead), lead.suspect.lines);
  std::optional<Unbound> member = unbound_member(lead, openings);
  return member ? member : unbound_variable(lead, openings);
}

double suspicion_of(const Lead& lead, const Opening& opening) {
  constexpr double kInEmptyBlock = 8;
  return lead.suspect.suspicion_of(*opening.node) * (opening.is_empty ? kInEmptyBlock : 1);
}

/// How much likelier a new line is for what it does. Zero for one that can have no effect on a test.
double worth_of(const Lead& lead, const Opening& opening, std::string_view line, const Names& unread) {
  constexpr double kTiesLooseEnd = 4;
  constexpr double kStrangeName = 0.3;
  constexpr double kSaidInBlock = 0.125;
  const SyntaxTree& tree = tree_of(lead);
  if (starts_with_any(line, "print(|console.|fmt.Print|assert |import |from |pass|...")) return 0;
  const size_t end = lines_of(tree, *lead.suspect.function).end;
  const std::string_view rest = text_of_lines(tree, {opening.line, end});
  const std::vector<std::string_view> names = names_in(line);
  const std::vector<std::string_view> targets = names_in(line.substr(0, std::min(line.find(" = "), line.find(" := "))));
  const bool is_declared = starts_with_any(line, "let |var |const ");
  const bool sets_variable = targets.size() == (is_declared ? 2 : 1) && contains_any(line, " = | := ");
  const bool may_loop = opening.node->enclosing("for_statement|for_in_statement|while_statement") != nullptr;
  if (sets_variable && !has_name(may_loop ? lead.suspect.function->text : rest, targets.back())) return 0;

  const bool sets_member = targets.size() == 2 && line.starts_with(concat({targets[0], ".", targets[1], " = "}));
  if (sets_member && !concat({tree.bytes, lead.focus.tests}).contains(concat({".", targets.back()}))) return 0;

  double worth = opening.node->parent->text.contains(line) ? kSaidInBlock : 1;
  const auto is_unread = [&](std::string_view name) { return unread.contains(name); };
  if (std::any_of(names.begin() + (sets_variable ? std::ssize(targets) : 0), names.end(), is_unread))
    worth *= kTiesLooseEnd;
  const auto is_strange = [&](std::string_view name) { return !has_name(tree.bytes, name); };
  return std::ranges::any_of(names, is_strange) ? worth * kStrangeName : worth;
}

void add_line(const Lead& lead, const Opening& opening, const std::string& line, double chance, const Names& unread,
              Candidates& candidates) {
  const SyntaxTree& tree = tree_of(lead);
  const Chunk next{opening.line, opening.line + 1};
  const std::string_view old = trim(text_of_lines(tree, next));
  const std::string text = concat({opening.indent, line, "\n"});
  const auto opens = [](std::string_view code) { return contains_any(tail(code, 1), ":|{|(|[|,"); };
  const bool is_before = !opening.is_empty && opening.line == lines_of(tree, *opening.node).start;
  const double distance = is_before ? distance_between(old, line) : 1;
  if (distance == 0) return;
  if (distance <= kNearMiss && opens(old) == opens(line)) {
    candidates.push_back(on_lines(lead, next, text, chance * (1 - distance) / 2));
    // The model has only written the next line in its own way.
    chance *= distance;
  }
  const bool leaves = starts_with_any(line, "return|raise |throw |break|continue");
  if (opens(line) || (is_before && leaves)) return;
  const Chunk place = old == "pass" ? next : Chunk{opening.line, opening.line};
  candidates.push_back(on_lines(lead, place, text, chance * worth_of(lead, opening, line, unread)));
}

}  // namespace

double promise_of_binding(const Lead& lead) {
  const std::optional<Unbound> unbound = missing_assignment(lead);
  // A member that nothing sets points to its constructor, wherever the test fails.
  return !unbound || lead.round > kLastRound ? 0 : fading(lead, unbound->is_member ? 0.3 / lead.suspect.score : 0.2);
}

Task<Candidates> bind_variable(Lead lead) {
  const auto [opening, target, is_member] = missing_assignment(lead).value_or(Unbound());
  const SyntaxTree& tree = tree_of(lead);
  const Language language = language_of(tree.path);
  const bool needs_let = !is_member && (language == Language::javascript || language == Language::rust);
  const std::string declared = concat({needs_let ? "let " : "", target});
  const std::string start = concat({declared, language == Language::go ? " := " : " = "});
  const std::string before = concat({code_before(lead, tree.start_of_line(opening.line)), opening.indent, start});
  Texts values =
      co_await ask_for_line(lead.steering, {prompt_with_code(lead), tree.path, "", before, lead.round, kValueSamples});
  for (std::string& call : unmade_calls(tree, *lead.suspect.function)) {
    if (lead.round == 0 && !call.ends_with("()")) values.push_back(std::move(call));
  }
  const Chunk place{opening.line, opening.line};
  const double chance = promise_of_binding(lead);
  Candidates candidates;
  // A variable that its first use assigns lacks only a declaration.
  if (lead.round == 0 && needs_let && opening.node->text.contains(target + " = "))
    candidates.push_back(on_lines(lead, place, concat({opening.indent, declared, ";\n"}), 2 * chance));
  for (const std::string& value : values)
    candidates.push_back(on_lines(lead, place, concat({opening.indent, start, value, "\n"}), chance));
  co_return candidates;
}

double promise_of_line(const Lead& lead) {
  if (!can_go_on_writing(lead) || is_stub(*lead.suspect.function)) return 0;
  const bool has_gap = std::ranges::any_of(openings_in(tree_of(lead), lead.suspect.lines), &Opening::is_empty);
  return lead.round > kLastRound ? 0 : fading(lead, has_gap ? 0.2 : 0.04) / (1 + lead.round);
}

Task<Candidates> write_lines(Lead lead) {
  constexpr double kChance = 0.025;
  const SyntaxTree& tree = tree_of(lead);
  const std::string prompt = prompt_without_code(lead, 0);
  const Names unread = unread_in(*lead.suspect.function);
  const Texts calls = lead.round == 0 ? unmade_calls(tree, *lead.suspect.function) : Texts();
  Candidates candidates;
  for (const Opening& opening : openings_in(tree, lead.suspect.lines)) {
    const double suspicion = suspicion_of(lead, opening);
    if (suspicion < kLeastSuspicion) continue;
    const std::string start = code_before(lead, tree.start_of_line(opening.line)) + opening.indent;
    const std::string draft(text_of_lines(tree, {opening.line, opening.line + 1}));
    for (const std::string& line :
         co_await ask_for_line(lead.steering, {prompt, tree.path, draft, start, lead.round, kLineSamples}))
      add_line(lead, opening, line, suspicion * fading(lead, kChance), unread, candidates);
    const bool ends_block = opening.is_empty || opening.line == lines_of(tree, *opening.node).end;
    for (const std::string& call : ends_block ? calls : Texts())
      add_line(lead, opening, call, suspicion * kChance / static_cast<double>(calls.size()), unread, candidates);
  }
  co_return candidates;
}

double promise_of_twin(const Lead& lead) { return lead.round == 0 && lead.suspect.function != nullptr ? 0.1 : 0; }

Task<Candidates> copy_twins(Lead lead) {
  constexpr double kChance = 0.04;
  const SyntaxTree& tree = tree_of(lead);
  const Twins twins(tree);
  const Names unread = unread_in(*lead.suspect.function);
  Candidates candidates;
  for (const Opening& opening : openings_in(tree, lead.suspect.lines)) {
    const double suspicion = suspicion_of(lead, opening);
    if (suspicion < kLeastSuspicion) continue;
    for (const auto& [line, fit] : twins.for_opening(opening))
      add_line(lead, opening, line, suspicion * kChance * fit, unread, candidates);
  }
  co_return candidates;
}

}  // namespace pipit::coding
