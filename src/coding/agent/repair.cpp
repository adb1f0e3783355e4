#include "coding/agent/repair.h"

#include <algorithm>

#include "base/text.h"
#include "coding/agent/strategies.h"
#include "coding/failure_digest.h"
#include "coding/imports.h"
#include "coding/line_diff.h"

namespace pipit::coding {
namespace {

/// An edit and a test run.
constexpr int kStepsForChange = 2;
/// Putting a strategy to a suspect may give nothing to try, so that is bounded too.
constexpr int kTriesForProposal = 3;
/// What is less likely than this is not worth a run of the tests.
constexpr double kLeastPriority = 1e-4;
/// A try that fails makes it less likely that its place is the one.
constexpr double kAfterMiss = 0.7;
/// One that passes the first failing test, and breaks others, has found a line that the failure depends on.
constexpr double kAfterNearMiss = 8;
constexpr size_t kMaxHunksDropped = 6;

/// A suspect's file with another text.
struct Attempt {
  const Suspect* suspect;
  std::string_view strategy;
  std::string text;
};

class Searcher {
 public:
  Searcher(Steering& steering, const Verdict& verdict, const RepairScope& scope)
      : steering_(steering), verdict_(verdict), scope_(scope), failure_(steering.digest(verdict)) {}

  /// A change that cures every failure, or else the one that cures most.
  Task<std::optional<Attempt>> run() {
    co_await locate();
    for (int proposals = 0; steering_.can_try();) {
      const auto job = std::ranges::max_element(jobs_, {}, &Job::priority);
      const auto next = std::ranges::max_element(queue_, {}, &Queued::priority);
      const bool may_propose = job != jobs_.end() && proposals * kTriesForProposal < steering_.max_tries;
      const double promised = may_propose ? job->priority : 0;
      const double likeliest = next == queue_.end() ? 0 : next->priority;
      if (std::max(promised, likeliest) < kLeastPriority) break;
      if (promised > likeliest) {
        ++proposals;
        co_await propose(*job);
        continue;
      }
      const Queued queued = std::move(*next);
      queue_.erase(next);
      if (co_await verify(queued)) break;
      for (Queued& other : queue_) {
        const bool is_same_place = other.job == queued.job && other.candidate.start == queued.candidate.start;
        if (is_same_place) other.priority *= kAfterMiss;
      }
    }
    if (best_ && best_left_ == 0) co_await shrink(*best_);
    co_return best_;
  }

 private:
  struct Job {
    const Strategy* strategy;
    const Suspect* suspect;
    bool leads_file;
    int round = 0;
    double priority = 0;
  };

  struct Queued {
    const Job* job;
    Candidate candidate;
    double priority;
  };

  using Line = std::pair<const SourceFile*, size_t>;

  static Line line_of(const Suspect& suspect, const Candidate& candidate) {
    return {suspect.file, suspect.file->tree->line_at(candidate.start)};
  }

  Lead lead_of(const Job& job) const { return {steering_, focus_, *job.suspect, failure_, job.leads_file, job.round}; }
  void weigh(Job& job) const { job.priority = job.suspect->score * job.strategy->promise(lead_of(job)); }

  static bool fails(const TestReport& report, const std::string& test) {
    return std::ranges::contains(report.failing(), test);
  }

  /// Follows two failing tests, a passing one and the whole suite. That also shows whether a test can be run alone.
  Task<Spectrum> follow_tests() {
    Spectrum spectrum{.failures = verdict_.blamed.size()};
    const std::string& first = verdict_.blamed.front();
    const auto test = std::ranges::find(verdict_.report.cases, first, &TestCase::name);
    if (scope_.follows_change || (test->is_container && first != kUnnamedFailure)) co_return spectrum;
    TestReport alone = test->is_container ? TestReport() : co_await steering_.probe(first, verdict_.report, true);
    if (fails(alone, first)) {
      first_test_ = first;
      spectrum.first = std::move(alone.coverage);
      if (spectrum.first.empty()) co_return spectrum;
      if (spectrum.failures > 1)
        spectrum.last = (co_await steering_.probe(verdict_.blamed.back(), verdict_.report, true)).coverage;
      const auto passing = std::ranges::find(verdict_.report.cases, TestCase::Outcome::passed, &TestCase::outcome);
      if (passing != verdict_.report.cases.end())
        spectrum.passing = (co_await steering_.probe(passing->name, verdict_.report, true)).coverage;
    }
    spectrum.all = (co_await steering_.probe("", verdict_.report, true)).coverage;
    co_return spectrum;
  }

  Task<> locate() {
    const Spectrum spectrum = co_await follow_tests();
    Names covered;
    for (const auto& [path, lines] : spectrum.first) covered.insert(path);
    focus_ = co_await steering_.look(verdict_, std::move(covered));
    suspects_ = find_suspects(focus_, spectrum, failure_, scope_.may_change);
    if (suspects_.empty()) suspects_ = find_suspects(focus_, {}, failure_, scope_.may_change);
    Names files;
    for (const Suspect& suspect : suspects_) {
      const bool leads_file = files.insert(suspect.file->path).second;
      for (const Strategy& strategy : strategies()) {
        if (strategy.completes_change || !scope_.follows_change)
          weigh(jobs_.emplace_back(Job{&strategy, &suspect, leads_file}));
      }
    }
    co_return {};
  }

  Task<> propose(Job& job) {
    const Suspect& suspect = *job.suspect;
    // Each file that is shown takes a step, and the change itself needs the last ones.
    if (steering_.loop.steps_left() > kStepsForChange + 2)
      co_await steering_.show(suspect.file->path, {"", suspect.lines});
    if (steering_.halted()) co_return {};
    for (Candidate& candidate : co_await job.strategy->propose(lead_of(job))) {
      const double priority =
          suspect.score * candidate.chance * (favoured_.contains(line_of(suspect, candidate)) ? kAfterNearMiss : 1);
      const auto same = std::ranges::find_if(queue_, [&](const Queued& other) {
        return other.job->suspect->file == suspect.file && other.candidate.start == candidate.start &&
               other.candidate.end == candidate.end && other.candidate.text == candidate.text;
      });
      // What is proposed twice is likelier.
      if (same != queue_.end()) same->priority += priority;
      if (same == queue_.end() && priority >= kLeastPriority) queue_.push_back({&job, std::move(candidate), priority});
    }
    ++job.round;
    weigh(job);
    co_return {};
  }

  /// Returns whether the search is over.
  Task<bool> verify(const Queued& queued) {
    const Suspect& suspect = *queued.job->suspect;
    const SourceFile& file = *suspect.file;
    const Candidate& candidate = queued.candidate;
    Attempt attempt{&suspect, queued.job->strategy->name, file.text};
    attempt.text.replace(candidate.start, candidate.end - candidate.start, candidate.text);
    if (candidate.text.contains("\n")) {
      Host& host = steering_.model.host;
      if (!file.tree->has_errors && !co_await may_parse(host, file.path, attempt.text)) co_return false;
      Names added = name_set(candidate.text);
      std::erase_if(added, [&](const std::string& name) { return has_name(file.text, name); });
      if (!added.empty()) attempt.text = co_await with_imports(host, focus_, file.path, attempt.text, added);
    }
    if (attempt.text == file.text || !seen_.insert(fingerprint(file.path + attempt.text)).second) co_return false;
    const Verdict now = co_await try_out(attempt);
    if (now.report.ran() && !first_test_.empty()) favour_line_of(queued);
    const std::optional<size_t> left = failures_left(attempt, now);
    if (!left || (best_ && *left >= best_left_)) co_return false;
    best_ = std::move(attempt);
    best_left_ = *left;
    // A change that cures some of the tests which run this code, and not the others, is likely to be the wrong one.
    co_return *left == 0 || !suspect.is_shared || queued.job->strategy->completes_change;
  }

  Task<Verdict> try_out(const Attempt& attempt) {
    const SourceFile& file = *attempt.suspect->file;
    return steering_.try_out({file.path, file.text, attempt.text, attempt.strategy, first_test_}, verdict_.report);
  }

  void favour_line_of(const Queued& tried) {
    const Line line = line_of(*tried.job->suspect, tried.candidate);
    if (!favoured_.insert(line).second) return;
    for (Queued& other : queue_) {
      if (line_of(*other.job->suspect, other.candidate) == line) other.priority *= kAfterNearMiss;
    }
  }

  /// How many failures an attempt leaves. Nothing unless it is a step forward.
  std::optional<size_t> failures_left(const Attempt& attempt, const Verdict& now) const {
    if (!now.report.ran()) return std::nullopt;
    if (now.blamed.empty()) return now.lost.size() <= verdict_.lost.size() ? std::optional<size_t>(0) : std::nullopt;
    // Tests that a crash kept from running may turn out to fail.
    const bool crashed = shows_crash(failure_);
    const bool broke_some = !crashed && !new_failures(verdict_.report.failing(), now.report.failing()).empty();
    const size_t passes = verdict_.report.passes();
    const bool is_better = now.report.passes() > passes || (attempt.strategy == "import" && crashed);
    return is_better && !broke_some && now.report.passes() >= passes ? std::optional(now.blamed.size()) : std::nullopt;
  }

  /// Leaves out each part of a change that the tests can do without.
  Task<> shrink(Attempt& attempt) {
    const Suspect& suspect = *attempt.suspect;
    // The tests may not cover all that a function written anew has to do.
    if (suspect.function == nullptr || is_stub(*suspect.function)) co_return {};
    const Lines before = lines_of(suspect.file->text);
    for (size_t kept = 0, tries = 0; tries < kMaxHunksDropped && !steering_.halted(); ++tries) {
      const Lines after = lines_of(attempt.text);
      const std::vector<Hunk> hunks = diff_lines(before, after);
      if (hunks.size() < 2 || kept >= hunks.size()) break;
      const Hunk& hunk = hunks[kept];
      Attempt smaller{
          &suspect, attempt.strategy,
          concat({text_of_lines(after, 0, hunk.new_start), text_of_lines(before, hunk.old_start, hunk.old_end),
                  text_of_lines(after, hunk.new_end, after.size())})};
      const bool is_new = seen_.insert(fingerprint(suspect.file->path + smaller.text)).second;
      if (is_new && steering_.can_try() && failures_left(smaller, co_await try_out(smaller)) == 0) {
        attempt = std::move(smaller);
      } else {
        ++kept;
      }
    }
    co_return {};
  }

  Steering& steering_;
  const Verdict& verdict_;
  const RepairScope& scope_;
  const std::string failure_;
  /// The first failing test, if it can be run alone.
  std::string first_test_;
  Focus focus_;
  std::vector<Suspect> suspects_;
  std::vector<Job> jobs_;
  std::vector<Queued> queue_;
  std::set<Line> favoured_;
  Names seen_;
  std::optional<Attempt> best_;
  size_t best_left_ = 0;
};

}  // namespace

Task<Verdict> repair(Steering& steering, Verdict verdict, RepairScope scope) {
  while (!verdict.blamed.empty() && steering.can_try() && steering.loop.steps_left() > kStepsForChange) {
    Searcher search(steering, verdict, scope);
    const std::optional<Attempt> found = co_await search.run();
    if (!found) break;
    const SourceFile& file = *found->suspect->file;
    const bool is_made = co_await steering.change(file.path, file.text, found->text);
    Verdict now = is_made ? co_await steering.test() : Verdict();
    if (!now.report.ran() || now.report.passes() < verdict.report.passes()) {
      co_await steering.withdraw();
      break;
    }
    co_await steering.accept();
    verdict = std::move(now);
  }
  co_return verdict;
}

}  // namespace pipit::coding
