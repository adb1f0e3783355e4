#include "coding/agent/strategies.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "coding/agent/code_request.h"
#include "coding/agent/rewrite.h"
#include "coding/failure_digest.h"
#include "coding/imports.h"
#include "coding/line_diff.h"
#include "coding/lost_lines.h"
#include "coding/near_miss.h"
#include "coding/syntax/slips.h"

namespace pipit::coding {
namespace {

constexpr int kFunctionSamples = 8;
constexpr int kLineSamples = 4;
/// A line that differs by more is another line, and no correction of this one.
constexpr double kNearMiss = 0.5;

const SyntaxTree& tree_of(const Lead& lead) { return *lead.suspect.file->tree; }
bool can_go_on_writing(const Lead& lead) {
  return lead.suspect.function != nullptr && lead.steering.model.traits.prefill;
}
/// Each round of samples has less to add than the last.
double fading(const Lead& lead, double promise) { return promise / (1 + lead.round * lead.round); }

std::string task_line(const Lead& lead) {
  const Steering& steering = lead.steering;
  const bool says_nothing =
      steering.part.kind == TaskPart::Kind::fix_tests && !has_name(steering.task, lead.suspect.name());
  return says_nothing ? "" : concat({"Task: ", steering.request, "\n\n"});
}

/// A small model copies a bug that it is shown. The test comes first, since every suspect's prompt then starts alike.
std::string prompt_without_code(const Lead& lead, size_t context_bytes) {
  const SourceFile& file = *lead.suspect.file;
  const std::string context =
      context_bytes == 0 ? "" : excerpt_around(file, *lead.suspect.part, context_bytes, false).text;
  const Focus& focus = lead.focus;
  return concat(
      {focus.tests.empty() ? "" : concat({"This test must pass:\n```\n", focus.setup, focus.tests, "```\n\n"}),
       context.empty() ? "" : fenced(file.path, context), task_line(lead), "Write `", lead.suspect.name(), "`."});
}

std::string prompt_with_code(const Lead& lead) {
  const SyntaxTree& tree = tree_of(lead);
  return concat({describe_failure(lead.focus, tree.path, lead.failure),
                 fenced(tree.path, text_of_lines(tree, lead.suspect.lines)), task_line(lead), "Fix the bug in `",
                 lead.suspect.name(), "`."});
}

/// The suspect's code up to an offset, after its comment, or for a later stretch after its first line.
std::string code_before(const Lead& lead, size_t offset) {
  constexpr size_t kLeadInLines = 6;
  const SyntaxTree& tree = tree_of(lead);
  const Suspect& suspect = lead.suspect;
  const size_t first = suspect.function == nullptr ? suspect.lines.start : lines_of(tree, *suspect.function).start;
  const bool is_later = suspect.lines.start > first + kLeadInLines;
  const size_t line = is_later ? suspect.lines.start - kLeadInLines
                               : std::max(preface_start(tree, first), first - std::min(first, kLeadInLines));
  const size_t start = tree.start_of_line(line);
  return concat({is_later ? text_of_lines(tree, {first, first + 1}) : "",
                 std::string_view(tree.bytes).substr(start, offset - start)});
}

Candidate on_lines(const Lead& lead, Chunk lines, std::string text, double chance) {
  return {tree_of(lead).start_of_line(lines.start), tree_of(lead).start_of_line(lines.end), std::move(text), chance};
}

Candidates as_files(const Lead& lead, const Texts& texts, double chance) {
  Candidates candidates;
  candidates.reserve(texts.size());
  for (const std::string& text : texts) candidates.push_back({0, tree_of(lead).bytes.size(), text, chance});
  return candidates;
}

// Import a name that is not defined.

double promise_of_import(const Lead& lead) {
  return lead.round == 0 && lead.leads_file && !undefined_in(lead.failure).empty() ? 100 : 0;
}

Task<Candidates> import_name(Lead lead) {
  const SourceFile& file = *lead.suspect.file;
  const std::string text =
      co_await with_imports(lead.steering.model.host, lead.focus, file.path, file.text, undefined_in(lead.failure));
  co_return as_files(lead, {text}, 100);
}

// Add a function that is called, and that no file has.

std::optional<Addition> missing_function(const Lead& lead) {
  const SourceFile& file = *lead.suspect.file;
  for (const std::string& name : undefined_in(lead.failure)) {
    const auto defines = [&](const SourceFile& other) {
      return std::ranges::count(other.parts, name, &Part::name) > 0;
    };
    const std::string callers = concat({lead.focus.tests, text_of_lines(tree_of(lead), lead.suspect.lines)});
    if (!contains(callers, name + "(") || std::ranges::any_of(lead.focus.files, defines)) continue;
    const auto is_owner = [&](const Part& part) { return has_name(concat({lead.failure, callers}), part.owner); };
    const auto member = std::ranges::find_if(file.parts, is_owner);
    const bool is_method = contains(callers, "." + name) && member != file.parts.end();
    return addition_of(file, is_method ? member->owner : "", name, "");
  }
  return std::nullopt;
}

double promise_of_addition(const Lead& lead) {
  // A name that the function misspells is likelier than one that it calls too early.
  const std::optional<Addition> missing = lead.leads_file ? missing_function(lead) : std::nullopt;
  return missing ? fading(lead, has_name(lead.focus.tests, missing->name) ? 2 : 0.02) : 0;
}

Task<Candidates> add_function(Lead lead) {
  const Texts texts =
      co_await with_addition(lead.steering, lead.focus, {lead.suspect.file->path, lead.failure, lead.round},
                             missing_function(lead).value_or(Addition()));
  co_return as_files(lead, texts, 2 * promise_of_addition(lead));
}

// Change one operator, name or constant. A local model says which are out of place, for the price of reading the code.

double promise_of_slip(const Lead& lead) {
  const Node* function = lead.suspect.function;
  return lead.round > 0 ? 0 : function != nullptr && is_stub(*function) ? 0.01 : 0.15;
}

Task<Candidates> correct_slip(Lead lead) {
  // The model sees little of what follows, so its odds count for less than they say, and only up to a point.
  constexpr double kTrust = 0.6;
  constexpr double kMostOdds = 7;
  constexpr double kMostOddsOfNews = 1;
  constexpr size_t kFollowingBytes = 20;
  constexpr double kChanceAtEvenOdds = 0.03;
  constexpr double kNamedInError = 4;
  const SyntaxTree& tree = tree_of(lead);
  const std::string prompt = prompt_without_code(lead, 0);
  const Names undefined = undefined_in(lead.failure);
  Candidates candidates;
  for (const Slip& slip : slips_in(tree, lead.suspect.lines, bare_error(lead.failure, "") + "\n" + lead.focus.tests)) {
    const double suspicion =
        lead.suspect.suspicion_of(*slip.node) * (undefined.contains(slip.text) ? kNamedInError : 1);
    if (suspicion == 0) continue;
    const size_t start = slip.text.data() - tree.bytes.data();
    const size_t end = start + slip.text.size();
    std::string_view next = head(std::string_view(tree.bytes).substr(end), kFollowingBytes);
    next = next.substr(0, contains(next, "\n") ? next.find('\n') + 1 : next.find_last_of(" (.") + 1);
    const std::string before = code_before(lead, start);
    // A name or a text that the model has not met surprises it, right or wrong.
    const bool is_news = !slip.node->field.starts_with("operator") && names_in(slip.text).size() == 1 &&
                         !has_name(prompt + before, names_in(slip.text)[0]) && !undefined.contains(slip.text);
    Texts texts = {concat({slip.text, next})};
    for (const Slip::Correction& correction : slip.corrections) texts.push_back(concat({correction.text, next}));
    std::vector<double> odds(texts.size());
    if (lead.steering.model.traits.local && lead.steering.model.traits.prefill)
      odds = co_await ask_for_odds(lead.steering, {prompt, tree.path, "", before}, texts);
    for (size_t i = 0; i < slip.corrections.size(); ++i) {
      const double evidence = std::exp(kTrust * std::min(odds[i + 1] - odds[0], is_news ? kMostOddsOfNews : kMostOdds));
      candidates.push_back(
          {start, end, slip.corrections[i].text, kChanceAtEvenOdds * suspicion * slip.corrections[i].prior * evidence});
    }
  }
  co_return candidates;
}

// Write the statement that gives an undefined variable its value.

/// The place before the first statement that uses one, and its name.
std::optional<std::pair<Opening, std::string>> unbound_variable(const Lead& lead) {
  const Names undefined = undefined_in(lead.failure);
  if (undefined.empty() || !can_go_on_writing(lead)) return std::nullopt;
  for (Opening& opening : openings_in(tree_of(lead), lead.suspect.lines)) {
    const std::string_view line = text_of_lines(tree_of(lead), {opening.line, opening.line + 1});
    for (const std::string& name : undefined) {
      const bool is_next = opening.line == lines_of(tree_of(lead), *opening.node).start;
      if (is_next && has_name(line, name) && !contains(line, "." + name)) return std::pair(std::move(opening), name);
    }
  }
  return std::nullopt;
}

double promise_of_binding(const Lead& lead) { return unbound_variable(lead) ? fading(lead, 0.1) : 0; }

Task<Candidates> bind_variable(Lead lead) {
  const auto [opening, name] = unbound_variable(lead).value_or(std::pair<Opening, std::string>());
  const SyntaxTree& tree = tree_of(lead);
  const Language language = language_of(tree.path);
  const bool is_declared = language == Language::javascript || language == Language::rust;
  const std::string start =
      concat({opening.indent, is_declared ? "let " : "", name, language == Language::go ? " :=" : " ="});
  const std::string before = code_before(lead, tree.start_of_line(opening.line)) + start;
  Candidates candidates;
  for (const std::string& value : co_await ask_for_line(
           lead.steering, {prompt_with_code(lead), tree.path, "", before, lead.round, kFunctionSamples})) {
    candidates.push_back(
        on_lines(lead, {opening.line, opening.line}, concat({start, " ", value, "\n"}), promise_of_binding(lead)));
  }
  co_return candidates;
}

// Have the model write each next line without seeing it. One that nearly agrees with the file may correct it, and one
// that the file lacks may be missing.

double promise_of_line(const Lead& lead) {
  return can_go_on_writing(lead) && !is_stub(*lead.suspect.function) ? fading(lead, 0.02) : 0;
}

void add_line(const Lead& lead, const Opening& opening, const std::string& line, double chance,
              Candidates& candidates) {
  const SyntaxTree& tree = tree_of(lead);
  const Chunk next{opening.line, opening.line + 1};
  const std::string_view old = trim(text_of_lines(tree, next));
  const std::string text = concat({opening.indent, line, "\n"});
  const auto opens = [](std::string_view code) { return contains_any(tail(code, 1), ":|{|(|[|,"); };
  const bool is_before = !opening.is_empty && opening.line == lines_of(tree, *opening.node).start;
  const double distance = is_before ? distance_between(old, line) : 1;
  if (distance == 0) return;
  if (old == "pass" || (distance <= kNearMiss && opens(old) == opens(line)))
    candidates.push_back(on_lines(lead, next, text, old == "pass" ? chance : chance * (1 - distance) / 2));
  const bool leaves = starts_with_any(line, "return|raise |throw |break|continue");
  const bool comes_later = contains(text_of_lines(tree, {opening.line, lead.suspect.lines.end}), line);
  if (old != "pass" && !opens(line) && !(is_before && leaves))
    candidates.push_back(on_lines(lead, {opening.line, opening.line}, text, comes_later ? chance / 8 : chance));
}

Task<Candidates> write_lines(Lead lead) {
  constexpr size_t kContextBytes = 400;
  constexpr double kLeastSuspicion = 0.2;
  constexpr double kInEmptyBlock = 8;
  const SyntaxTree& tree = tree_of(lead);
  const std::string prompt = prompt_without_code(lead, kContextBytes);
  Candidates candidates;
  for (const Opening& opening : openings_in(tree, lead.suspect.lines)) {
    const double suspicion = lead.suspect.suspicion_of(*opening.node) * (opening.is_empty ? kInEmptyBlock : 1);
    if (suspicion < kLeastSuspicion) continue;
    const std::string start = code_before(lead, tree.start_of_line(opening.line)) + opening.indent;
    const std::string draft(text_of_lines(tree, {opening.line, opening.line + 1}));
    for (const std::string& line :
         co_await ask_for_line(lead.steering, {prompt, tree.path, draft, start, lead.round, kLineSamples}))
      add_line(lead, opening, line, suspicion * promise_of_line(lead), candidates);
  }
  co_return candidates;
}

// Have the model write the whole function: given the failure, or afresh from its signature and documentation.

/// The bytes of the body, if the suspect is a whole function that is short enough. Otherwise zero.
size_t body_bytes(const Lead& lead) {
  const Suspect& suspect = lead.suspect;
  if (suspect.function == nullptr) return 0;
  const std::string_view signature = signature_of(tree_of(lead), *suspect.function);
  const size_t bytes =
      text_of_lines(tree_of(lead), lines_of(tree_of(lead), *suspect.function)).size() - signature.size();
  const bool is_first_stretch =
      suspect.lines.start <= lines_of(tree_of(lead), *suspect.function).start + lines_of(signature).size();
  const bool is_whole = suspect.lines.end == lines_of(tree_of(lead), *suspect.function).end &&
                        (is_first_stretch || is_stub(*suspect.function));
  return !signature.empty() && is_whole && bytes <= lead.steering.excerpt_bytes ? bytes : 0;
}

Task<Candidates> write_function(Lead lead, std::string prompt, double chance) {
  const SyntaxTree& tree = tree_of(lead);
  const Node& function = *lead.suspect.function;
  const Chunk lines = lines_of(tree, function);
  const std::string code(text_of_lines(tree, lines));
  const CodeRequest request{std::move(prompt), tree.path,       code, std::string(signature_of(tree, function)),
                            lead.round,        kFunctionSamples};
  const Lines old_lines = lines_of(code);
  Candidates candidates;
  for (const std::string& text : co_await ask_for_function(lead.steering, request, std::string(lead.suspect.name()),
                                                           closing_of(tree, function))) {
    if (stops_early(code, text)) continue;
    // A model that finds the bug often goes on to restyle the rest, which nobody asked for.
    const Lines new_lines = lines_of(text);
    for (const Hunk& hunk : diff_lines(old_lines, new_lines)) {
      const bool is_one_line = hunk.old_end == hunk.old_start + 1 && hunk.new_end == hunk.new_start + 1;
      if (!is_one_line || distance_between(old_lines[hunk.old_start], new_lines[hunk.new_start]) > kNearMiss) continue;
      const Chunk line{lines.start + hunk.old_start, lines.start + hunk.old_end};
      candidates.push_back(on_lines(lead, line, text_of_lines(new_lines, hunk.new_start, hunk.new_end), chance / 2));
    }
    candidates.push_back(on_lines(lead, lines, text, chance));
  }
  co_return candidates;
}

double promise_of_rewrite(const Lead& lead) {
  return body_bytes(lead) > 0 && !is_stub(*lead.suspect.function) ? fading(lead, lead.round == 0 ? 0.012 : 0.006) : 0;
}

Task<Candidates> rewrite_function(Lead lead) {
  co_return co_await write_function(lead, prompt_with_code(lead), 2 * promise_of_rewrite(lead));
}

double promise_of_afresh(const Lead& lead) {
  // A longer function does more than its name and one test can tell.
  constexpr size_t kMaxBytes = 400;
  if (body_bytes(lead) == 0 || body_bytes(lead) > kMaxBytes) return 0;
  return fading(lead, is_stub(*lead.suspect.function) ? 0.5 : 0.01);
}

Task<Candidates> write_afresh(Lead lead) {
  co_return co_await write_function(lead, prompt_without_code(lead, lead.steering.excerpt_bytes),
                                    2 * promise_of_afresh(lead));
}

// Have the model correct the file, for a crash that may lie in its imports or need several changes.

double promise_of_file(const Lead& lead) {
  const bool is_short = lead.suspect.file->text.size() <= lead.steering.excerpt_bytes;
  return lead.leads_file && shows_crash(lead.failure) ? fading(lead, is_short ? 0.02 : 0.002) : 0;
}

Task<Candidates> correct_file(Lead lead) {
  const Texts texts =
      co_await rewritten(lead.steering, lead.focus, {lead.suspect.file->path, lead.failure, lead.round});
  co_return as_files(lead, texts, 2 * promise_of_file(lead));
}

constexpr Strategy kStrategies[] = {
    {"import", promise_of_import, import_name, true},   {"addition", promise_of_addition, add_function, true},
    {"slip", promise_of_slip, correct_slip, false},     {"binding", promise_of_binding, bind_variable, true},
    {"line", promise_of_line, write_lines, false},      {"rewrite", promise_of_rewrite, rewrite_function, false},
    {"afresh", promise_of_afresh, write_afresh, false}, {"file", promise_of_file, correct_file, true},
};

}  // namespace

std::span<const Strategy> strategies() { return kStrategies; }

}  // namespace pipit::coding
