#include "coding/suspects.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "coding/failure_digest.h"
#include "coding/paths.h"
#include "coding/syntax/loose_ends.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxSuspects = 24;
/// A longer function is taken a stretch at a time, since a model's reading of it is most of what it costs.
constexpr size_t kStretchLines = 40;

// What each kind of evidence multiplies a score by.
constexpr double kNotInBothFailures = 0.15;
constexpr double kRunsOnLoading = 0.1;
constexpr double kInTraceback = 3;
constexpr double kNeverTaken = 2.5;
constexpr double kThrows = 3;
constexpr double kLeavesValueUnread = 2;
constexpr double kStub = 10;
constexpr double kHeader = 0.3;
constexpr double kConstantOfSuspect = 0.3;
/// The focus's score that doubles what coverage says.
constexpr double kDoublingScore = 60;

double count_at(const Coverage& coverage, const std::string& path, size_t line) {
  const auto file = coverage.find(path);
  if (file == coverage.end()) return 0;
  const auto found = file->second.find(line);
  return found == file->second.end() ? 0 : found->second;
}

/// Grows with the share of a line's runs that were in failing tests, which is estimated from the two that were
/// followed.
double suspicion_at(const Spectrum& spectrum, const std::string& path, size_t line) {
  if (spectrum.first.empty() && spectrum.all.empty()) return 1;
  const double all = count_at(spectrum.all, path, line);
  // A line that runs far more often than tests fail is mostly right.
  if (spectrum.first.empty())
    return all > 0 ? std::pow(std::min(1.0, static_cast<double>(spectrum.failures) / all), 0.25) : 0;
  const double first = count_at(spectrum.first, path, line);
  const double last = spectrum.last.empty() ? first : count_at(spectrum.last, path, line);
  const double in_failures = (first + last) / 2 * static_cast<double>(spectrum.failures);
  if (first == 0) return 0;
  // What runs as a file is loaded does so as often in one test as in all, which would pass for a sign of guilt.
  if (all <= first && count_at(spectrum.passing, path, line) > 0) return kRunsOnLoading;
  return std::sqrt(std::min(1.0, in_failures / std::max(all, 1.0))) * (last > 0 ? 1 : kNotInBothFailures);
}

/// The lines of each condition that the tests reach, and that never lets them into its block.
std::set<size_t> lines_never_passed(const SyntaxTree& tree, const Coverage& coverage) {
  std::set<size_t> lines;
  for (const Node& node : tree.nodes) {
    const Node* consequence = node.child("consequence");
    if (consequence == nullptr) continue;
    const Node& block = *block_of(consequence);
    if (!is_block(block) || block.children.empty()) continue;
    const size_t start = lines_of(tree, node).start;
    const size_t inside = lines_of(tree, *block.children[0]).start;
    if (count_at(coverage, tree.path, start) == 0 || count_at(coverage, tree.path, inside) > 0) continue;
    for (size_t line = start; line < inside; ++line) lines.insert(line);
  }
  return lines;
}

class Finder {
 public:
  Finder(const Spectrum& spectrum, std::string_view failure) : spectrum_(spectrum), failure_(failure) {}

  void add_file(const SourceFile& file) {
    const SyntaxTree& tree = *file.tree;
    const std::vector<size_t> frames = lines_in_traceback(failure_, file.path);
    never_passed_ = lines_never_passed(tree, spectrum_.all);
    // Outer functions come first, so each line ends up with its innermost.
    std::vector<const Node*> owners(tree.line_at(tree.bytes.size()) + 1);
    std::vector<const Node*> functions;
    for (const Node& node : tree.nodes) {
      if (!is_function(node) || function_around(*node.child("body")) != &node) continue;
      functions.push_back(&node);
      const Chunk lines = lines_of(tree, node);
      std::fill_n(owners.begin() + static_cast<ptrdiff_t>(lines.start), lines.end - lines.start, &node);
    }
    for (const Node* function : functions) {
      const Chunk all = lines_of(tree, *function);
      const size_t stretches = (all.end - all.start + kStretchLines - 1) / kStretchLines;
      const size_t length = (all.end - all.start + stretches - 1) / stretches;
      for (size_t start = all.start; start < all.end; start += length) {
        add({&file, file.part_at(all.start), function, {start, std::min(all.end, start + length)}}, owners, frames);
      }
    }
  }

  /// What a file does as it is loaded runs in every test, so only the traceback and the names that use it can tell.
  void add_statements(const SourceFile& file) {
    const std::vector<size_t> frames = lines_in_traceback(failure_, file.path);
    for (const Part& part : file.parts) {
      if (part.function != nullptr || part.lines.end - part.lines.start > kStretchLines) continue;
      const bool has_frame =
          std::ranges::any_of(frames, [&](size_t at) { return at >= part.lines.start && at < part.lines.end; });
      double score = has_frame ? kInTraceback : part.name.empty() ? 0 : kConstantOfSuspect * weight_of(part.score, 0);
      for (const Suspect& user : suspects) {
        if (user.function != nullptr && has_name(text_of_lines(*user.file->tree, user.lines), part.name))
          score = std::max(score, kConstantOfSuspect * user.score);
      }
      if (score > 0)
        suspects.push_back(
            {&file, &part, nullptr, part.lines, std::vector(part.lines.end - part.lines.start, 1.0), score});
    }
  }

  std::vector<Suspect> suspects;

 private:
  /// Without coverage, a function that nothing leads to is all but cleared.
  double weight_of(double focus_score, double least) const {
    return spectrum_.first.empty() ? (least + focus_score) / kDoublingScore : least + focus_score / kDoublingScore;
  }

  void add(Suspect suspect, const std::vector<const Node*>& owners, const std::vector<size_t>& frames) {
    const SyntaxTree& tree = *suspect.file->tree;
    const Node& function = *suspect.function;
    const Chunk all = lines_of(tree, function);
    // A header runs when the function is defined, whether or not it is ever called.
    const size_t body = all.start + lines_of(signature_of(tree, function)).size();
    for (size_t line = suspect.lines.start; line < suspect.lines.end; ++line) {
      const bool is_own = line >= body && owners[line] == &function;
      const bool has_frame = std::ranges::contains(frames, line);
      const double run =
          is_own ? suspicion_at(spectrum_, tree.path, line) * (never_passed_.contains(line) ? kNeverTaken : 1) : 0;
      suspect.suspicion.push_back(is_own && has_frame ? kInTraceback * std::max(run, 1 / kInTraceback) : run);
      suspect.is_shared = suspect.is_shared || (is_own && count_at(spectrum_.last, tree.path, line) > 0);
    }
    const double most = *std::ranges::max_element(suspect.suspicion);
    if (most == 0 || suspect.part == nullptr) return;
    for (double& suspicion : suspect.suspicion) suspicion /= most;
    if (suspect.lines.start == all.start && body > all.start) suspect.suspicion[0] = kHeader;
    suspect.score = most * weight_of(suspect.part->score + std::min(suspect.file->score, kDoublingScore) / 8, 1) *
                    (is_stub(function)             ? kStub
                     : unread_in(function).empty() ? 1
                                                   : kLeavesValueUnread);
    // Python prints the innermost frame last, and the others print it first.
    const bool is_python = language_of(tree.path) == Language::python;
    const size_t innermost = frames.empty() ? owners.size() : is_python ? frames.back() : frames.front();
    if (innermost < owners.size() && owners[innermost] == &function) suspect.score *= kThrows;
    suspects.push_back(std::move(suspect));
  }

  const Spectrum& spectrum_;
  std::string_view failure_;
  /// In the file that is being added.
  std::set<size_t> never_passed_;
};

}  // namespace

double Suspect::suspicion_of(const Node& node) const {
  if (function != nullptr && function_around(node) != function) return 0;
  const Node* statement = &node;
  while (statement->parent != nullptr && !is_block(*statement->parent)) statement = statement->parent;
  double most = 0;
  for (const Node* each : {&node, statement}) {
    const size_t line = lines_of(*file->tree, *each).start;
    if (line >= lines.start && line < lines.end) most = std::max(most, suspicion[line - lines.start]);
  }
  return most;
}

std::vector<Suspect> find_suspects(const Focus& focus, const Spectrum& spectrum, std::string_view failure,
                                   const std::function<bool(const std::string&)>& may_change) {
  Finder finder(spectrum, failure);
  for (const auto add : {&Finder::add_file, &Finder::add_statements}) {
    for (const SourceFile& file : focus.files) {
      if (file.tree && may_change(file.path)) (finder.*add)(file);
    }
  }
  std::vector<Suspect> suspects = std::move(finder.suspects);
  rank(suspects);
  if (suspects.size() > kMaxSuspects) suspects.erase(suspects.begin() + kMaxSuspects, suspects.end());
  const double best = suspects.empty() ? 1 : suspects[0].score;
  for (Suspect& suspect : suspects) suspect.score /= best;
  return suspects;
}

}  // namespace pipit::coding
