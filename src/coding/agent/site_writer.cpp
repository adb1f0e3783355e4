#include "coding/agent/site_writer.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "coding/agent/rewrite.h"
#include "coding/agent/table_entry.h"
#include "coding/clauses.h"
#include "coding/mentions.h"
#include "coding/mood.h"
#include "coding/plausible.h"
#include "coding/syntax/loose_ends.h"
#include "coding/tables.h"

namespace pipit::coding {
namespace {

constexpr int kRounds = 2;
constexpr size_t kMaxSites = 12;
// What counts against a text. A word that it lacks, omits or never reads counts as one.
constexpr size_t kMostOmissions = 2;
constexpr double kForUnboundName = 2;
constexpr double kForBreakingTests = 10;
constexpr double kForEachFailure = 0.25;
constexpr double kForEachLine = 0.02;

size_t required_parameters(const Part* part) {
  const auto is_required = [](const Node* it) { return !contains_any(it->text, "=|?|...|*"); };
  return part == nullptr ? 0 : std::ranges::count_if(parameters_of(*part->function), is_required);
}

/// Whether code lacks a text that a clause quotes as what to add, as in `add a "max" entry`.
bool lacks_quoted_text(const Clause& clause, std::string_view code) {
  const std::string_view object = object_of(clause.text);
  const auto is_lacking = [&](const std::string& text) {
    const bool is_quoted = object.contains(concat({"\"", text})) || object.contains(concat({"'", text}));
    return is_quoted && !has_name(to_lower(code), to_lower(text));
  };
  return orders_addition(clause.text) && std::ranges::any_of(literals_in(object), is_lacking);
}

class SiteWriter {
 public:
  SiteWriter(Steering& steering, std::vector<Site> sites, ChangeSetting setting)
      : steering_(steering),
        whole_(steering.part),
        request_(steering.request),
        sites_(std::move(sites)),
        focus_(std::move(setting.focus)),
        start_(setting.start),
        may_change_(std::move(setting.may_change)),
        given_up_(given_up_in(whole_.text)) {
    for (const Mention& mention : mentions_in(whole_.text)) {
      const auto has_it = [&](const SourceFile& file) { return has_name(file.text, mention.name); };
      if (mention.kind == Mention::Kind::code && std::ranges::none_of(focus_.files, has_it))
        new_names_.insert(mention.name);
    }
  }

  Task<Names> run() {
    Names served;
    bool is_whole = true;
    for (next_ = 0; next_ < std::min(sites_.size(), kMaxSites) && !steering_.halted();) {
      Site site = sites_[next_++];
      if (site.kind == Site::Kind::function && co_await is_met_by_tables(site, served)) continue;
      const size_t parameters = required_parameters(function_at(site));
      if (site.kind == Site::Kind::function && site.is_named &&
          std::ranges::any_of(whole_.clauses, &Clause::is_about_callers))
        add_callers(site, false);
      if (!co_await write(site)) {
        // A file that exists may need no change.
        const bool was_needed =
            focus_.find(site.path) == nullptr || is_refused(site) || bound_to_follow_.contains(site.name);
        is_whole = is_whole && !was_needed;
        continue;
      }
      for (const Clause& clause : site.own) {
        if (!lacks_quoted_text(clause, focus_.text_at(site.path))) served.insert(clause.text);
      }
      if (site.kind == Site::Kind::function && required_parameters(function_at(site)) > parameters)
        add_callers(site, true);
    }
    for (const Site& site : sites_) {
      for (const Clause& clause : site.own) {
        if (clause.is_owed() && served.insert(clause.text).second)
          steering_.passed_over.emplace_back(unlinked(clause.text));
      }
    }
    if ((!is_whole || sites_.size() > kMaxSites) && steering_.passed_over.empty())
      steering_.passed_over.emplace_back(unlinked(whole_.text));
    co_return written_;
  }

 private:
  const Part* function_at(const Site& site) const {
    return focus_.find(site.path) == nullptr ? nullptr : site.in(*focus_.find(site.path));
  }

  bool is_refused(const Site& site) const { return steering_.tools.writer.refused_tests().contains(site.path); }

  void add_callers(const Site& site, bool must_follow) {
    for (Site& caller : callers_of(site, whole_, focus_, may_change_)) {
      if (must_follow) bound_to_follow_.insert(caller.name);
      const auto is_same = [&](const Site& other) { return other.path == caller.path && other.name == caller.name; };
      if (std::ranges::none_of(sites_, is_same)) sites_.push_back(std::move(caller));
    }
  }

  /// Adds entries to the tables that a function reads, and leaves it the clauses that it still has to meet itself.
  Task<bool> is_met_by_tables(Site& site, Names& served) {
    std::vector<Clause> left;
    for (const std::vector<Clause>& order : with_qualifiers(site.own)) {
      const SourceFile file = focus_.file_at(site.path);
      const Part* function = site.in(file);
      const Part* table = function == nullptr ? nullptr : table_for(order.front(), *function, file);
      const bool is_entered = table != nullptr && co_await add_entry(file, *table, order);
      // A function that spells out the old keys has to learn the new one too.
      const auto is_spelt = [&](const std::string& key) { return has_name(function->text, key); };
      for (const Clause& clause : order) {
        if (is_entered) served.insert(clause.text);
        if (!is_entered || std::ranges::all_of(keys_of(*table), is_spelt)) left.push_back(clause);
      }
    }
    if (left.size() == site.own.size()) co_return false;
    site.narrow_to(std::move(left));
    co_return !site.part.has_order();
  }

  Task<bool> add_entry(const SourceFile& file, const Part& table, std::vector<Clause> order) {
    Site site{.path = file.path};
    site.narrow_to(std::move(order));
    turn_to(site.part);
    const std::string text = co_await with_table_entry(steering_, file, table);
    const bool is_sound = !text.empty() && co_await faults_in_tests(site, text) < kForBreakingTests;
    turn_to(whole_);
    if (!is_sound) co_return false;
    co_return co_await keep(site, text);
  }

  void turn_to(const TaskPart& part) {
    steering_.part = part;
    steering_.task = part.text;
    steering_.request = replace_all(request_, whole_.text, part.text);
  }

  Task<bool> write(const Site& site) {
    // A file that exists and was not read, being ignored or binary, must not be taken for a new one.
    const Result<Place> place = co_await steering_.tools.project.locate(site.path);
    if (!place || (focus_.find(site.path) == nullptr && place->kind != Place::Kind::missing)) co_return false;
    turn_to(site.part);
    const std::string text = co_await find_text(site);
    turn_to(whole_);
    if (text.empty()) co_return false;
    co_return co_await keep(site, text);
  }

  Task<bool> keep(const Site& site, std::string text) {
    const auto& errors = steering_.tools.writer.syntax();
    if (!co_await steering_.change(site.path, focus_.text_at(site.path), text) ||
        (errors.contains(site.path) && !errors.at(site.path).empty())) {
      co_await steering_.withdraw();
      co_return false;
    }
    co_await steering_.accept();
    written_.insert(site.path);
    if (!site.name.empty()) changed_.insert(site.name);
    focus_ = co_await steering_.look(start_);
    co_return true;
  }

  /// The names and literals that a site's code should have. Those of a remark are mostly examples of the fault.
  Names wanted_at(const Site& site) const {
    const Part* function = function_at(site);
    Names wanted;
    for (const Clause& clause : site.own) {
      const bool is_for_callers = clause.is_about_callers() && !has_name(clause.text, site.name);
      if (!clause.is_owed() || site.part.removes() || is_for_callers) continue;
      for (const Mention& mention : mentions_in(clause.text)) {
        if (mention.kind != Mention::Kind::path && mention.name != site.owner) wanted.insert(mention.name);
      }
      for (std::string& literal : literals_in(clause.text)) {
        if (function == nullptr || !has_name(function->text, literal)) wanted.insert(std::move(literal));
      }
    }
    for (const std::string_view member : members_in(site.part.text, function == nullptr ? "" : function->text))
      wanted.emplace(member);
    if (site.part.text == whole_.text && sites_.size() > 1 && !written_.empty()) {
      for (const std::string& name : new_names_) {
        if (changed_.contains(name) || !is_function_site(name)) wanted.insert(name);
      }
    }
    std::erase_if(wanted, [&](const std::string& name) {
      return given_up_.contains(name) || (!new_names_.contains(name) && is_function_site(name));
    });
    return wanted;
  }

  bool is_function_site(const std::string& name) const { return std::ranges::contains(sites_, name, &Site::name); }

  /// What can be held against a text without running it. Nothing if it is no change that the task asks for.
  Task<std::optional<double>> faults_of(const Site& site, const Names& wanted, std::string text) {
    const SourceFile* old = focus_.find(site.path);
    const SourceFile file = co_await read_source(steering_.model.host, site.path, std::move(text));
    if (breaks_syntax(old, file)) co_return std::nullopt;
    const ChangedLines changed = changed_lines(focus_.text_at(site.path), file.text);
    const auto removes = [](const Clause& clause) { return !clause.is_owed() || orders_removal(clause.text); };
    const bool only_removes = site.part.has_order() && std::ranges::all_of(site.part.clauses, removes);
    if (only_removes && !takes_out(site.part.order, focus_.text_at(site.path), file.text)) co_return std::nullopt;
    // Where the task only may apply, a model changes something all the same.
    if (!site.is_named && sites_.size() > 1 && !site.own.empty() && !bears_on(whole_.text, changed))
      co_return std::nullopt;
    const Part* function = site.in(file);
    const std::string code =
        function != nullptr ? concat({site.name, " ", working_code(*function->function)}) : file.text;
    double faults = (kForEachLine * static_cast<double>(lines_of(changed.removed + changed.added).size())) +
                    (kForUnboundName * static_cast<double>(count_undefined(old, file, changed.added, whole_.text)));
    const Names unread = newly_unread(site, function);
    for (const std::string& word : wanted) {
      // A parameter that nothing reads passes every old test, and does nothing.
      if (unread.contains(word)) co_return std::nullopt;
      faults += has_name(code, word) ? 0 : 1;
    }
    for (const std::string& word : given_up_) faults += has_name(code, word) ? 1 : 0;
    if (function != nullptr && function_at(site) != nullptr && !site.part.removes()) {
      const size_t omissions = count_omissions(function_at(site)->text, function->text, whole_.text);
      faults += static_cast<double>(std::min(omissions, kMostOmissions));
    }
    co_return faults + static_cast<double>(unread.size());
  }

  Names newly_unread(const Site& site, const Part* function) const {
    Names unread = function == nullptr ? Names() : unread_in(*function->function);
    // What the file keeps at its top is read elsewhere.
    const SourceFile file = focus_.file_at(site.path);
    for (const Part& part : file.parts) unread.erase(part.owner.empty() ? part.name : "");
    if (const Part* old = function_at(site)) {
      for (const std::string& name : unread_in(*old->function)) unread.erase(name);
    }
    return unread;
  }

  /// Tests that fail because a caller has yet to follow, or that are about to change, are no judge.
  bool may_break_tests(const Site& site) const {
    const auto calls_it = [&](const Site& later) {
      const Part* caller = function_at(later);
      return caller != nullptr && site.kind == Site::Kind::function && has_name(caller->text, site.name);
    };
    return (whole_.wants_tests() && !is_test_file(site.path)) ||
           std::any_of(sites_.begin() + static_cast<ptrdiff_t>(next_), sites_.end(), calls_it);
  }

  Task<double> faults_in_tests(const Site& site, std::string text) {
    // Go's runner compiles a project that has no tests.
    const bool has_judge = start_.report.ran() || (start_.report.state == TestReport::State::no_tests &&
                                                   language_of(site.path) == Language::go);
    if (!has_judge || !steering_.can_try() || may_break_tests(site)) co_return 0;
    const Verdict now =
        co_await steering_.try_out({site.path, focus_.text_at(site.path), std::move(text), "change"}, start_.report);
    const bool breaks = is_worse(now, start_) ||
                        (start_.blamed.empty() ? !now.blamed.empty() : now.blamed.size() >= start_.blamed.size());
    const double lost = static_cast<double>(start_.report.passes()) - static_cast<double>(now.report.passes());
    co_return breaks ? kForBreakingTests + (kForEachFailure * std::max(lost, 0.0)) : 0;
  }

  /// The first text that has all that is wanted and breaks no test. Failing that, the nearest to it.
  Task<std::string> find_text(const Site& site) {
    const std::string before = focus_.text_at(site.path);
    const Names wanted = wanted_at(site);
    Names seen = {before};
    std::string best;
    double fewest_faults = 1e9;
    for (int round = 0; round < kRounds; ++round) {
      for (const Rewriter rewriter : rewriters()) {
        std::multimap<double, std::string> ranked;
        const Texts texts =
            co_await rewriter(steering_, focus_, {site.path, steering_.digest(start_), round, &site, changed_});
        for (const std::string& text : texts) {
          if (!seen.insert(text).second) continue;
          if (const std::optional<double> faults = co_await faults_of(site, wanted, text))
            ranked.emplace(*faults, text);
        }
        for (auto& [at_sight, text] : ranked) {
          if (at_sight >= fewest_faults) break;
          const double faults = at_sight + co_await faults_in_tests(site, text);
          if (faults < fewest_faults) best = std::move(text);
          fewest_faults = std::min(fewest_faults, faults);
        }
        if (fewest_faults < 1) co_return best;
        if (steering_.halted() || is_refused(site)) co_return "";
        // The whole file is for when the narrower way has come to nothing.
        if (!texts.empty() && (round + 1 < kRounds || fewest_faults < kForBreakingTests || !site.is_named)) break;
      }
    }
    co_return best;
  }

  Steering& steering_;
  const TaskPart whole_;
  const std::string request_;
  std::vector<Site> sites_;
  size_t next_ = 0;
  Focus focus_;
  const Verdict& start_;
  const MayChange may_change_;
  const Names given_up_;
  /// What the task names, and the project did not have.
  Names new_names_;
  /// The callers of a function that has gained a parameter.
  Names bound_to_follow_;
  /// The functions and the files that have been written.
  Names changed_;
  Names written_;
};

}  // namespace

Task<Names> write_sites(Steering& steering, std::vector<Site> sites, ChangeSetting setting) {
  co_return co_await SiteWriter(steering, std::move(sites), std::move(setting)).run();
}

bool is_worse(const Verdict& now, const Verdict& start) {
  const TestReport& before = start.report;
  const bool stopped_loading = before.state == TestReport::State::no_tests && now.report.failed() &&
                               std::ranges::all_of(now.report.cases, &TestCase::is_container);
  return stopped_loading || now.report.passes() < before.passes() ||
         (before.state == TestReport::State::passed && before.passes() == 0 && now.report.failed());
}

}  // namespace pipit::coding
