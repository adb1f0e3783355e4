#include <algorithm>

#include "base/text.h"
#include "coding/agent/repair.h"
#include "coding/agent/rewrite.h"
#include "coding/agent/wording.h"
#include "coding/evidence.h"
#include "coding/failure_digest.h"
#include "coding/imports.h"
#include "coding/mentions.h"

namespace pipit::coding {
namespace {

constexpr int kRounds = 2;
constexpr size_t kMaxChoices = 20;
constexpr size_t kMaxAdditions = 4;

/// Where the tests of a source file are, or would go.
std::string test_file_for(std::string_view source, const Focus& focus) {
  const Language language = language_of(source);
  std::string folder(folder_of(source));
  for (const std::string& path : focus.paths) {
    if (!is_test_file(path) || language_of(path) != language) continue;
    if (contains(file_name(path), stem_of(source))) return path;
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
      : steering_(steering),
        part_(steering.part),
        task_(steering.task),
        wants_tests_(part_.is_about(Topic::new_tests)) {}

  Task<Ending> run() {
    start_ = co_await steering_.test();
    const std::string state_at_start = steering_.tools.recorder.state();
    const auto is_changed = [&] { return steering_.tools.recorder.state() != state_at_start; };
    bool complete = true;
    if (!only_mends()) {
      focus_ = co_await steering_.look(start_);
      const bool has_lead = !paths_named(task_, focus_.paths).empty() || best_score() >= kStrongScore;
      if (part_.kind == TaskPart::Kind::fix_tests && start_.report.ran() && !has_lead)
        co_return say(Stop::answer, Phrase::nothing_to_fix);
      if (!has_lead && !can_guess()) co_return say(Stop::stuck, Phrase::no_lead);
      for (const std::string& path : co_await targets()) complete = co_await write(path) && complete;
    }
    Verdict verdict = is_changed() ? co_await steering_.test() : start_;
    const std::vector<std::string> broken = new_failures(start_.report.failing(), verdict.report.failing());
    const bool was_made_worse = is_worse(verdict);
    const bool crashed = shows_crash(steering_.digest(verdict));
    // Tests that the change broke are a verdict on it, and stand until a repair answers them.
    co_await steering_.doubt_part(was_made_worse);
    // A test that this task wrote may be mended until it runs, and never until it agrees with the code.
    const auto may_repair = [&](const std::string& path) {
      return is_test_file(path) ? crashed && written_.contains(path) : may_change(path);
    };
    verdict = co_await repair(steering_, verdict, {may_repair, was_made_worse || start_.blamed.empty()});

    // A repair may have won the tests back by taking the change out again.
    if (was_made_worse &&
        (is_worse(verdict) || !is_changed() || !(co_await account_for(steering_.tools, part_)).is_begun)) {
      co_await steering_.withdraw(true);
      co_await steering_.doubt_part(false);
      // Leave to change tests is no remedy for a crash, nor for the loss of what they test.
      const bool may_expect_old = !steering_.tools.writer.may_change_tests() && !part_.removes() && !crashed;
      co_return Ending{Stop::tests_failed, concat({backed_out(broken, task_), may_expect_old ? "\n" : "",
                                                   may_expect_old ? phrase(Phrase::tests_may_be_old, task_) : ""})};
    }
    co_await steering_.doubt_part(false);
    if (!verdict.blamed.empty()) co_return say(Stop::tests_failed, Phrase::no_change_found);
    if (!complete || !is_changed()) {
      co_return steering_.tools.writer.refused_tests().empty() ? say(Stop::stuck, Phrase::no_change_found)
                                                               : Ending{Stop::denied, ""};
    }
    if (!verdict.is_proved || verdict.report.failed()) co_return say(Stop::answer, Phrase::untested);
    const bool is_covered = !start_.blamed.empty() || verdict.report.passes() > start_.report.passes();
    co_return say(Stop::answer, is_covered ? Phrase::tests_pass : Phrase::not_covered);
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

  bool is_worse(const Verdict& now) const {
    const TestReport& before = start_.report;
    return now.report.passes() < before.passes() ||
           (before.state == TestReport::State::passed && before.passes() == 0 && now.report.failed());
  }

  /// Whether the task is about the file. The writer decides what is allowed.
  bool may_change(std::string_view path) const {
    const auto spares_it = [&](const Clause& clause) {
      return clause.act == Act::prohibition && has_name(clause.text, file_name(path));
    };
    if (std::ranges::any_of(part_.clauses, spares_it)) return false;
    return wants_tests_ || !is_test_file(path) || contains(task_, file_name(path));
  }

  const SourceFile* best_source() const {
    const auto found = std::ranges::find_if(
        focus_.files, [&](const SourceFile& file) { return !is_test_file(file.path) && may_change(file.path); });
    return found == focus_.files.end() ? nullptr : &*found;
  }
  double best_score() const { return best_source() == nullptr ? 0 : best_source()->score; }

  /// The files to write before the tests have a say: new ones first, since the others may import them, and tests last.
  Task<Texts> targets() {
    Texts sources;
    Texts tests;
    std::vector<NamedPath> named = paths_named(task_, focus_.paths);
    if (named.empty() && best_score() < kStrongScore) named = paths_named(steering_.request, focus_.paths);
    for (const bool exists : {false, true}) {
      for (const NamedPath& path : named) {
        if (path.exists == exists && !path.is_reference && may_change(path.path))
          (is_test_file(path.path) ? tests : sources).push_back(path.path);
      }
    }
    const auto is_about_code = [](const Clause& clause) {
      return clause.is_owed() && clause.topic != Topic::new_tests;
    };
    const bool only_tests = (wants_tests_ || !tests.empty()) &&
                            (std::ranges::none_of(part_.clauses, is_about_code) || part_.clauses.size() == 1);
    if (only_tests) sources.clear();
    if (sources.empty() && !only_tests)
      sources.push_back(best_score() >= kStrongScore ? best_source()->path : co_await choose_file());
    if (wants_tests_ && tests.empty() && best_source() != nullptr)
      tests.push_back(test_file_for(sources.empty() ? best_source()->path : sources.front(), focus_));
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

  std::string text_at(std::string_view path) const {
    return focus_.find(path) != nullptr ? focus_.find(path)->text : "";
  }
  bool is_refused(std::string_view path) const { return steering_.tools.writer.refused_tests().contains(path); }
  size_t additions_left(std::string_view path) const {
    return focus_.find(path) == nullptr ? 0 : additions_to(*focus_.find(path), focus_, task_).size();
  }

  /// Returns false when a new file could not be written. One that exists may need no change.
  Task<bool> write(std::string path) {
    // A file that exists and was not read, being ignored or binary, must not be taken for a new one.
    const Result<Place> place = co_await steering_.tools.project.locate(path);
    const bool is_new = focus_.find(path) == nullptr;
    if (!place || (is_new && place->kind != Place::Kind::missing)) co_return false;
    for (size_t count = 0; count < kMaxAdditions && (count == 0 || additions_left(path) > 0); ++count) {
      const std::string text = co_await find_text(path);
      if (text.empty()) break;
      const auto& errors = steering_.tools.writer.syntax();
      if (!co_await steering_.change(path, text_at(path), text) ||
          (errors.contains(path) && !errors.at(path).empty())) {
        co_await steering_.withdraw();
        break;
      }
      co_await steering_.accept();
      written_.insert(path);
      focus_ = co_await steering_.look(start_);
    }
    co_return written_.contains(path) || (!is_new && !is_refused(path));
  }

  /// Whether a text lacks a name that the task has, or uses one and does not define it.
  Task<bool> omits_name(std::string path, std::string text) {
    if (part_.removes()) co_return false;
    const Names unbound = unbound_in(co_await read_source(steering_.model.host, std::move(path), text));
    co_return std::ranges::any_of(mentions_in(task_), [&](const Mention& one) {
      // One like `ValueError` or `len()` may be the language's own.
      const bool is_missing = unbound.contains(one.name) && contains(one.name, "_");
      return one.kind == Mention::Kind::code && (is_missing || !has_name(text, one.name));
    });
  }

  /// The first text that parses, has all that the task names, and breaks no test. Failing that, the nearest to it.
  Task<std::string> find_text(std::string path) {
    const std::string before = text_at(path);
    const bool must_parse =
        focus_.find(path) == nullptr || !focus_.find(path)->tree || !focus_.find(path)->tree->has_errors;
    Names seen = {before};
    std::string best;
    size_t fewest_faults = SIZE_MAX;
    for (int round = 0; round < kRounds; ++round) {
      for (const Rewriter rewriter : rewriters()) {
        for (std::string& text : co_await rewriter(steering_, focus_, {path, steering_.digest(start_), round})) {
          if (!seen.insert(text).second || (must_parse && !co_await may_parse(steering_.model.host, path, text)))
            continue;
          const size_t faults =
              (co_await omits_name(path, text) ? 1 : 0) + (co_await breaks_tests(path, before, text) ? 2 : 0);
          if (faults == 0) co_return text;
          if (faults < fewest_faults) best = std::move(text);
          fewest_faults = std::min(fewest_faults, faults);
        }
        if (steering_.halted() || is_refused(path)) co_return "";
      }
      // A second file of a task may well need no change.
      if (best.empty() && !before.empty() && !written_.empty()) break;
    }
    co_return best;
  }

  Task<bool> breaks_tests(std::string path, std::string before, std::string after) {
    // Tests that are about to change are no judge.
    if (!start_.report.ran() || !steering_.can_try() || (wants_tests_ && !is_test_file(path))) co_return false;
    const Verdict now =
        co_await steering_.try_out({std::move(path), std::move(before), std::move(after), "change"}, start_.report);
    co_return is_worse(now) ||
        (start_.blamed.empty() ? !now.blamed.empty() : now.blamed.size() >= start_.blamed.size());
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
};

}  // namespace

Task<Ending> steer_change(Steering& steering) { co_return co_await Change(steering).run(); }

}  // namespace pipit::coding
