#include "coding/evidence.h"

#include <algorithm>

#include "base/text.h"
#include "coding/clauses.h"
#include "coding/definitions.h"
#include "coding/footprint.h"
#include "coding/mentions.h"
#include "coding/mood.h"
#include "coding/plausible.h"
#include "coding/syntax/renaming.h"
#include "coding/syntax/tree.h"

namespace pipit::coding {
namespace {

using Texts = std::vector<std::string>;

/// A clause, and its words that count only if the project defines them.
struct Doubt {
  Gap gap;
  Texts words;
};

class Accountant {
 public:
  Accountant(CodingTools& tools, Footprint footprint) : tools_(tools), footprint_(std::move(footprint)) {}

  Task<Account> run(TaskPart part) {
    const auto renamings = read_renamings(part.kind == TaskPart::Kind::rename ? part.order : "", {});
    for (size_t i = 0; renamings && i < renamings->size(); ++i) check_renaming((*renamings)[i], part.order);
    for (const Clause& read : part.clauses) {
      const std::string clause(unlinked(read.text));
      if (renamings && part.order.contains(clause)) continue;
      if (part.kind == TaskPart::Kind::commit && clause == part.order) {
        if (!tools_.has_committed) gaps_.push_back({clause});
        continue;
      }
      // A remark is owed when it is all that was said.
      const bool is_owed = read.is_owed() || (part.kind != TaskPart::Kind::talk && !part.has_order());
      check_clause(clause, is_owed, tools_.tester.has_cured({clause, part.kind == TaskPart::Kind::fix_tests}));
    }
    co_await settle_doubts();
    co_return Account{gaps_, has_found_ || std::ranges::none_of(gaps_, &Gap::is_owed)};
  }

 private:
  bool found(bool is_shown) {
    has_found_ = has_found_ || is_shown;
    return is_shown;
  }

  void check_renaming(const Renaming& renaming, const std::string& order) {
    if (found(footprint_.loses(renaming.from) && footprint_.touches(renaming.to))) return;
    if (gaps_.empty()) gaps_.push_back({order});
    gaps_.back().names.push_back(renaming.from);
  }

  /// A failing test may be cured far from the code that a task names.
  bool accounts_for(const Mention& mention, bool is_cured) const {
    if (!mention.value.empty()) return footprint_.sets(mention.name, mention.value);
    if (mention.kind != Mention::Kind::path) return is_cured || footprint_.touches(mention.name);
    return footprint_.changes_file(mention.name) ||
           (!grammar_of(mention.name).empty() && (is_cured || footprint_.refers_to_file(mention.name)));
  }

  void check_clause(const std::string& clause, bool is_owed, bool is_cured) {
    Doubt doubt{{clause, {}, is_owed}};
    bool names_code = false;
    const Names given_up = given_up_in(clause);
    for (const Mention& mention : mentions_in(clause)) {
      // "Rather than KeyError" may name what the code only leads to.
      if (given_up.contains(mention.name)) continue;
      if (found(orders_run(clause) && tools_.commands.has_run(mention.name))) continue;
      const bool is_sure = mention.kind != Mention::Kind::capitals;
      names_code = names_code || is_sure;
      if (!found(accounts_for(mention, is_cured))) (is_sure ? doubt.gap.names : doubt.words).push_back(mention.name);
    }
    // A plain word may be a name by chance, so it is enough that one of them is touched. The first is often a verb.
    const std::vector<std::string_view> words = names_in(clause);
    const auto is_touched = [&](std::string_view word) { return footprint_.changes_definition(word); };
    if (!names_code && !words.empty() && !found(is_cured || std::ranges::any_of(words, is_touched))) {
      doubt.words.insert(doubt.words.end(), words.begin() + (clause.starts_with(words[0]) ? 1 : 0), words.end());
    }
    doubts_.push_back(std::move(doubt));
  }

  /// One search serves every clause.
  Task<> settle_doubts() {
    Names words;
    for (const Doubt& doubt : doubts_) words.insert(doubt.words.begin(), doubt.words.end());
    const auto defined = co_await find_definitions(tools_.project, Texts(words.begin(), words.end()));
    for (Doubt& doubt : doubts_) {
      for (const auto& [name, files] : defined) {
        const bool is_named = std::ranges::contains(doubt.words, name);
        if (is_named && !found(footprint_.touches(name))) doubt.gap.names.push_back(name);
      }
      if (!doubt.gap.names.empty()) gaps_.push_back(std::move(doubt.gap));
    }
    co_return {};
  }

  CodingTools& tools_;
  const Footprint footprint_;
  std::vector<Doubt> doubts_;
  std::vector<Gap> gaps_;
  bool has_found_ = false;
};

}  // namespace

Aim aim_of(const TaskPart& part) {
  const bool is_order = part.kind == TaskPart::Kind::change || part.kind == TaskPart::Kind::fix_tests;
  return {part.text, is_order && part.is_about(Topic::failing_tests)};
}

Task<Account> account_for(CodingTools& tools, TaskPart part) {
  Footprint footprint;
  for (const std::string& path : tools.recorder.changed_files()) {
    const Result<File> file = co_await tools.project.read(path);
    footprint.add(path, tools.writer.original_of(path), file ? plain_text(file->bytes) : "");
  }
  // What these held before is not known.
  for (const std::string& path : tools.recorder.changed_by_commands()) {
    const Result<File> file = co_await tools.project.read(path);
    footprint.add(path, "", file ? plain_text(file->bytes) : "");
  }
  co_return co_await Accountant(tools, std::move(footprint)).run(std::move(part));
}

}  // namespace pipit::coding
