#include "coding/agent/strategies.h"

#include <algorithm>

#include "base/text.h"
#include "coding/agent/code_request.h"
#include "coding/agent/line_strategies.h"
#include "coding/agent/rewrite.h"
#include "coding/agent/slip_strategy.h"
#include "coding/failure_digest.h"
#include "coding/imports.h"
#include "coding/line_diff.h"
#include "coding/lost_lines.h"
#include "coding/near_miss.h"

namespace pipit::coding {
namespace {

constexpr int kFunctionSamples = 8;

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
    const auto defines = [&](const SourceFile& other) { return std::ranges::contains(other.parts, name, &Part::name); };
    const std::string callers = concat({lead.focus.tests, text_of_lines(tree_of(lead), lead.suspect.lines)});
    if (!callers.contains(name + "(") || std::ranges::any_of(lead.focus.files, defines)) continue;
    const auto is_owner = [&](const Part& part) { return has_name(concat({lead.failure, callers}), part.owner); };
    const auto member = std::ranges::find_if(file.parts, is_owner);
    const bool is_method = callers.contains("." + name) && member != file.parts.end();
    return addition_of(file, is_method ? member->owner : "", name, "");
  }
  return std::nullopt;
}

double promise_of_addition(const Lead& lead) {
  // A name that the function misspells is likelier than one that it calls too early.
  const std::optional<Addition> missing = lead.leads_file ? missing_function(lead) : std::nullopt;
  if (!missing) return 0;
  return has_name(lead.focus.tests, missing->name) ? fading(lead, 2) : fading(lead, 0.02) / (1 + lead.round);
}

Task<Candidates> add_function(Lead lead) {
  const Texts texts =
      co_await with_addition(lead.steering, lead.focus, {lead.suspect.file->path, lead.failure, lead.round},
                             missing_function(lead).value_or(Addition()));
  co_return as_files(lead, texts, 2 * promise_of_addition(lead));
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
  const CodeRequest request{
      std::move(prompt), tree.path,         code, std::string(signature_of(tree, function)), lead.round,
      kFunctionSamples,  !is_stub(function)};
  const Lines old_lines = lines_of(code);
  Candidates candidates;
  for (const std::string& text : co_await ask_for_function(lead.steering, request, std::string(lead.suspect.name()),
                                                           closing_of(tree, function))) {
    if (stops_early(code, text)) continue;
    // A model that finds the bug often goes on to restyle the rest, which nobody asked for.
    const Lines new_lines = lines_of(text);
    for (const Hunk& hunk : diff_lines(old_lines, new_lines)) {
      if (hunk.new_end != hunk.new_start + 1 || hunk.old_end > hunk.old_start + 1) continue;
      const bool replaces = hunk.old_end > hunk.old_start;
      if (replaces && distance_between(old_lines[hunk.old_start], new_lines[hunk.new_start]) > kNearMiss) continue;
      const Chunk line{lines.start + hunk.old_start, lines.start + hunk.old_end};
      candidates.push_back(on_lines(lead, line, text_of_lines(new_lines, hunk.new_start, hunk.new_end), chance / 2));
    }
    candidates.push_back(on_lines(lead, lines, text, chance));
  }
  co_return candidates;
}

double promise_of_rewrite(const Lead& lead) {
  if (body_bytes(lead) == 0 || is_stub(*lead.suspect.function)) return 0;
  // The first reply is quick, as it mostly follows its draft. Samples cost by their length.
  constexpr double kBytesForHalf = 200;
  return lead.round == 0 ? 0.02 : fading(lead, 0.02) / (1 + static_cast<double>(body_bytes(lead)) / kBytesForHalf);
}

Task<Candidates> rewrite_function(Lead lead) {
  co_return co_await write_function(lead, prompt_with_code(lead), 2 * promise_of_rewrite(lead));
}

double promise_of_afresh(const Lead& lead) {
  // A longer function does more than its name and one test can tell.
  constexpr size_t kMaxBytes = 250;
  constexpr int kLastRound = 7;
  if (body_bytes(lead) == 0 || body_bytes(lead) > kMaxBytes || lead.round > kLastRound) return 0;
  return fading(lead, is_stub(*lead.suspect.function) ? 0.5 : 0.01);
}

Task<Candidates> write_afresh(Lead lead) {
  // The code around a function shows what it can use, but the model tends to copy it, so every other round goes
  // without.
  const size_t context_bytes = lead.round % 2 == 1 ? 0 : lead.steering.excerpt_bytes;
  co_return co_await write_function(lead, prompt_without_code(lead, context_bytes), 2 * promise_of_afresh(lead));
}

// Have the model correct the file, for a crash that may lie in its imports or need several changes.

double promise_of_file(const Lead& lead) {
  const bool is_short = lead.suspect.file->text.size() <= lead.steering.excerpt_bytes;
  // Writing out a long file takes longer than all else, and is left for a crash that no function explains.
  const bool is_worth_it = is_short || lead.suspect.function == nullptr;
  return lead.leads_file && is_worth_it && shows_crash(lead.failure) ? fading(lead, is_short ? 0.02 : 0.002) : 0;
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
    {"twin", promise_of_twin, copy_twins, false},
};

}  // namespace

std::span<const Strategy> strategies() { return kStrategies; }

}  // namespace pipit::coding
