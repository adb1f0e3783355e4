#include <algorithm>

#include "base/text.h"
#include "coding/agent/joint_change.h"
#include "coding/agent/leftovers.h"
#include "coding/agent/repair.h"
#include "coding/agent/site_writer.h"
#include "coding/agent/wording.h"
#include "coding/clauses.h"
#include "coding/evidence.h"
#include "coding/failure_digest.h"
#include "coding/imports.h"
#include "coding/mentions.h"
#include "coding/moving.h"
#include "coding/removing.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxChoices = 20;

/// Where the tests of a source file are, or would go.
std::string test_file_for(std::string_view source, const Focus& focus) {
  const Language language = language_of(source);
  std::string folder(folder_of(source));
  for (const std::string& path : focus.paths) {
    if (!is_test_file(path) || language_of(path) != language) continue;
    if (file_name(path).contains(stem_of(source))) return path;
    if (language != Language::go) folder = folder_of(path);
  }
  const bool python = language == Language::python;
  const std::string_view mark = language == Language::go ? "_test." : ".test.";
  return concat({folder, folder.empty() ? "" : "/", python ? "test_" : "", stem_of(source), python ? "." : mark,
                 extension_of(source)});
}

/// Makes the change that a task asks for, and then repairs what the tests find.
class Change {
 public:
  explicit Change(Steering& steering)
      : steering_(steering), part_(steering.part), task_(steering.task), wants_tests_(part_.wants_tests()) {}

  Task<Ending> run() {
    start_ = co_await steering_.test();
    const std::string state_at_start = steering_.tools.recorder.state();
    const auto is_changed = [&] { return steering_.tools.recorder.state() != state_at_start; };
    if (!only_mends()) {
      focus_ = co_await steering_.look(start_);
      if (const std::optional<Ending> refusal = co_await begin()) {
        co_await steering_.withdraw(true);
        co_return *refusal;
      }
    }
    // Tests seldom reach every use, and a project may have none.
    const Result<Leftovers> left = co_await leftovers_of_removal(steering_, focus_, written_);
    if (!left || !left->users.empty()) {
      co_await steering_.withdraw(true);
      co_return Ending{Stop::stuck, left ? still_used(left->users, task_) : left.failure().message};
    }
    Verdict verdict = is_changed() ? co_await steering_.test() : start_;
    const std::vector<std::string> broken = new_failures(start_.report.failing(), verdict.report.failing());
    const bool was_made_worse = is_worse(verdict, start_);
    const bool crashed = shows_crash(steering_.digest(verdict));
    // Tests that the change broke are a verdict on it, and stand until a repair answers them.
    co_await steering_.doubt_part(was_made_worse);
    // A test that this task wrote may be mended until it runs, and never until it agrees with the code.
    const auto may_repair = [&](const std::string& path) {
      return is_test_file(path) ? crashed && written_.contains(path) : may_change(path);
    };
    if (!is_plain_removal_)
      verdict = co_await repair(steering_, verdict, {may_repair, was_made_worse || start_.blamed.empty()});

    // A repair may have won the tests back by taking the change out again.
    if (was_made_worse &&
        (is_worse(verdict, start_) || !is_changed() || !(co_await account_for(steering_.tools, part_)).is_begun)) {
      co_await steering_.withdraw(true);
      co_await steering_.doubt_part(false);
      // Leave to change tests is no remedy for a crash, nor for the loss of what they test.
      const bool may_expect_old = !steering_.tools.writer.may_change_tests() && !part_.removes() && !crashed;
      co_return Ending{Stop::tests_failed, concat({backed_out(broken, task_), may_expect_old ? "\n" : "",
                                                   may_expect_old ? phrase(Phrase::tests_may_be_old, task_) : ""})};
    }
    co_await steering_.doubt_part(false);
    if (!verdict.blamed.empty()) co_return say(Stop::tests_failed, Phrase::no_change_found);
    if (!is_changed()) {
      co_return steering_.tools.writer.refused_tests().empty() ? say(Stop::stuck, Phrase::no_change_found)
                                                               : Ending{Stop::denied, ""};
    }
    const bool is_tested = verdict.is_proved && !verdict.report.failed();
    const bool is_covered = !start_.blamed.empty() || verdict.report.passes() > start_.report.passes();
    Ending done = say(Stop::answer, !is_tested   ? Phrase::untested
                                    : is_covered ? Phrase::tests_pass
                                                 : Phrase::not_covered);
    done.text += may_still_refer(left->holders, task_);
    co_return done;
  }

 private:
  Ending say(Stop stop, Phrase what) const { return {stop, std::string(phrase(what, task_))}; }

  /// Whether failing tests are all that there is to go on.
  bool only_mends() const {
    const auto says_what = [](const Clause& clause) {
      return clause.is_owed() && clause.topic != Topic::mending && clause.topic != Topic::failing_tests;
    };
    return !start_.blamed.empty() &&
           (part_.kind == TaskPart::Kind::fix_tests || std::ranges::none_of(part_.clauses, says_what));
  }

  /// Whether an order that names nothing of the project is worth a try. A remark must not become a file.
  bool can_guess() const {
    return part_.has_order() && part_.kind != TaskPart::Kind::outside &&
           (best_score() > 0 || part_.is_about(Topic::new_code) || !mentions_in(task_).empty() ||
            !start_.blamed.empty());
  }

  /// Whether the task is about the file. The writer decides what is allowed.
  bool may_change(std::string_view path) const {
    const auto spares_it = [&](const Clause& clause) {
      return clause.act == Act::prohibition && has_name(clause.text, file_name(path));
    };
    if (std::ranges::any_of(part_.clauses, spares_it)) return false;
    return wants_tests_ || !is_test_file(path) || task_.contains(file_name(path));
  }

  const SourceFile* best_source() const {
    const auto found = std::ranges::find_if(
        focus_.files, [&](const SourceFile& file) { return !is_test_file(file.path) && may_change(file.path); });
    return found == focus_.files.end() ? nullptr : &*found;
  }
  double best_score() const { return best_source() == nullptr ? 0 : best_source()->score; }

  /// Makes the change itself, or says why not.
  Task<std::optional<Ending>> begin() {
    const auto removal = co_await plan_removal(steering_.model.host, part_, focus_,
                                               [this](std::string_view path) { return may_change(path); });
    if (!removal) co_return Ending{Stop::stuck, removal.failure().message};
    is_plain_removal_ = !removal->empty();
    if (is_plain_removal_) {
      for (const Rewrite& rewrite : *removal) written_.insert(rewrite.path);
      const std::optional<Ending> failure = co_await change_all(steering_, *removal);
      co_await steering_.accept();
      co_return failure;
    }
    const bool has_lead = !paths_named(task_, focus_.paths).empty() || best_score() >= kStrongScore;
    if (part_.kind == TaskPart::Kind::fix_tests && !has_lead)
      co_return start_.report.ran() ? say(Stop::answer, Phrase::nothing_to_fix) : say(Stop::stuck, Phrase::no_test_ran);
    if (!has_lead && !can_guess()) co_return say(Stop::stuck, Phrase::no_lead);
    const auto move = co_await plan_move(steering_.tools.project, part_, focus_);
    if (!move) co_return Ending{Stop::stuck, move.failure().message};
    co_await write(*move);
    co_return std::nullopt;
  }

  Task<> write(const std::optional<Move>& move) {
    const auto allows = [this](std::string_view path) { return may_change(path); };
    if (!move) {
      written_ = co_await write_sites(steering_, co_await targets(), {focus_, start_, allows});
      co_return {};
    }
    for (const Rewrite& rewrite : move->rewrites) {
      if (!co_await steering_.change(rewrite.path, rewrite.before, rewrite.after))
        co_return co_await steering_.withdraw();
    }
    co_await steering_.accept();
    const auto is_other = [&](const Mention& one) { return one.kind == Mention::Kind::code && one.name != move->name; };
    TaskPart rest = part_;
    rest.clauses.clear();
    for (const Clause& clause : part_.clauses) {
      if (std::ranges::any_of(mentions_in(clause.text), is_other)) {
        rest.clauses.push_back(clause);
      } else if (!goes_with_move(clause) && !has_name(clause.text, move->name)) {
        steering_.passed_over.emplace_back(unlinked(clause.text));
      }
    }
    focus_ = co_await steering_.look(start_);
    written_ = co_await write_sites(steering_, sites_of(rest, focus_, allows), {focus_, start_, allows});
    co_return {};
  }

  /// What to write before the tests have a say, with the tests themselves last.
  Task<std::vector<Site>> targets() {
    const auto whole_file = [&](std::string path) {
      return Site{.path = std::move(path), .own = part_.clauses, .part = part_};
    };
    const auto is_about_code = [](const Clause& clause) {
      return clause.is_owed() && clause.topic != Topic::new_tests;
    };
    std::vector<Site> sources = sites_of(part_, focus_, [this](std::string_view path) { return may_change(path); });
    std::vector<Site> tests;
    const bool looks_back = sources.empty() && best_score() < kStrongScore;
    for (const NamedPath& named : paths_named(looks_back ? steering_.request : task_, focus_.paths)) {
      if (named.is_reference || !may_change(named.path)) continue;
      if (is_test_file(named.path) || looks_back)
        (is_test_file(named.path) ? tests : sources).push_back(whole_file(named.path));
    }
    const bool only_tests = (wants_tests_ || !tests.empty()) &&
                            (std::ranges::none_of(part_.clauses, is_about_code) || part_.clauses.size() == 1);
    if (only_tests) sources.clear();
    if (sources.empty() && !only_tests)
      sources.push_back(whole_file(best_score() >= kStrongScore ? best_source()->path : co_await choose_file()));
    if (wants_tests_ && tests.empty() && best_source() != nullptr)
      tests.push_back(whole_file(test_file_for(sources.empty() ? best_source()->path : sources.front().path, focus_)));
    sources.insert(sources.end(), tests.begin(), tests.end());
    co_return sources;
  }

  /// Asks the model, which can name only a likely file or a well-formed new one.
  Task<std::string> choose_file() {
    Texts paths;
    Texts choices;
    for (const SourceFile& file : focus_.files) {
      if (!may_change(file.path) || !file.tree || paths.size() == kMaxChoices) continue;
      std::string& line = paths.emplace_back(file.path + ":");
      for (size_t i = 0; i < std::min<size_t>(file.parts.size(), 6); ++i) line += " " + file.parts[i].name;
      choices.push_back(Grammar::literal(file.path));
    }
    if (choices.empty() || part_.is_about(Topic::new_code))
      choices.emplace_back(R"([a-z] [a-z0-9_]{1,24} (".py" | ".js"))");
    const std::string prompt = concat({"The project's files:\n", join(paths, "\n"), "\n\nTask: ", steering_.request,
                                       "\n\nWhich file should be changed or created? Reply with its path."});
    co_return co_await steering_.choose(prompt, Grammar::choice(choices));
  }

  Steering& steering_;
  const TaskPart& part_;
  const std::string& task_;
  const bool wants_tests_;
  /// What the tests said before this part of the task.
  Verdict start_;
  Focus focus_;
  /// The files that were written for the task before the tests had a say.
  Names written_;
  /// It was made exactly as ordered, so a test that it breaks leaves nothing to repair.
  bool is_plain_removal_ = false;
};

}  // namespace

Task<Ending> steer_change(Steering& steering) { co_return co_await Change(steering).run(); }

}  // namespace pipit::coding
